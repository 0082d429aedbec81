version: 1.0.0
dataset: d_Expense_Subcategory
layer: silver
domain: household
grain: one row per expense subcategory
description: "Expense subcategories, with the traits that their own and their category's names suggest."
publication_order: 1719
inputs: [silver.w_Ledger_Categories, silver.f_Journal]
primary_key: [category, subcategory]
external_logic:
  entrypoint: pfetl_assets.finance.books.categories:subcategories
  args: {kind: expense}
model:
  fields:
    - {name: category, type: string, description: The top-level name.}
    - {name: subcategory, type: string, description: The name; the category's own for entries made at top level.}
    - {name: is_core, type: boolean, required: true, description: "Hard to give up, like rent and groceries."}
    - {name: is_interest, type: boolean, required: true, description: Interest paid.}
    - {name: is_non_cash, type: boolean, required: true, description: "No money is paid, like depreciation."}
    - {name: is_tax_credit, type: boolean, required: true, description: "Income tax paid ahead, such as TDS or advance tax."}
