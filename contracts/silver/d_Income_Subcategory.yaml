version: 1.0.0
dataset: d_Income_Subcategory
layer: silver
domain: household
grain: one row per income subcategory
description: "Income subcategories, with the traits that their own and their category's names suggest."
publication_order: 1717
inputs: [silver.w_Ledger_Categories, silver.f_Journal]
primary_key: [category, subcategory]
external_logic:
  entrypoint: pfetl_assets.finance.books.categories:subcategories
  args: {kind: income}
model:
  fields:
    - {name: category, type: string, description: The top-level name.}
    - {name: subcategory, type: string, description: The name; the category's own for entries made at top level.}
    - {name: is_active, type: boolean, required: true, description: Earned by work.}
    - {name: is_dividend, type: boolean, required: true, description: A dividend.}
    - {name: is_interest, type: boolean, required: true, description: Interest received.}
    - {name: is_non_cash, type: boolean, required: true, description: "Not received as spendable money, like an employer's provident fund share."}
    - {name: tax_head, type: string, required: true, description: "salary, business, house_property, capital_gains, other_sources, exempt or tax_credit."}
    - {name: credit_head, type: string, description: "For a tax_credit, the head that it was deducted from, if the names say."}
