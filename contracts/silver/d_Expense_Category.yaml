version: 1.0.0
dataset: d_Expense_Category
layer: silver
domain: household
grain: one row per expense category
description: "Top-level expense categories, with the traits that their names suggest."
publication_order: 1718
inputs: [silver.w_Ledger_Categories, silver.f_Journal]
primary_key: [category]
external_logic:
  entrypoint: pfetl_assets.finance.books.categories:categories
  args: {kind: expense}
model:
  fields:
    - {name: category, type: string, description: The name.}
    - {name: is_core, type: boolean, required: true, description: "Hard to give up, like rent and groceries."}
    - {name: is_interest, type: boolean, required: true, description: Interest paid.}
    - {name: is_non_cash, type: boolean, required: true, description: "No money is paid, like depreciation."}
