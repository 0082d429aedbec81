version: 1.0.0
dataset: d_Income_Category
layer: silver
domain: household
grain: one row per income category
description: "Top-level income categories, with the traits that their names suggest."
publication_order: 1716
inputs: [silver.w_Ledger_Categories, silver.f_Journal]
primary_key: [category]
external_logic:
  entrypoint: pfetl_assets.finance.books.categories:categories
  args: {kind: income}
model:
  fields:
    - {name: category, type: string, description: The name.}
    - {name: is_active, type: boolean, required: true, description: Earned by work.}
    - {name: is_dividend, type: boolean, required: true, description: A dividend.}
    - {name: is_interest, type: boolean, required: true, description: Interest received.}
    - {name: is_non_cash, type: boolean, required: true, description: "Not received as spendable money, like an employer's provident fund share."}
    - {name: tax_head, type: string, required: true, description: "salary, business, house_property, capital_gains, other_sources, exempt or tax_credit."}
