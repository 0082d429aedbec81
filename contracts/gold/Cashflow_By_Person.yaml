version: 1.0.0
dataset: Cashflow_By_Person
layer: gold
domain: household
grain: one row per month, person and subcategory with an entry
description: "Each person's income and spending, by their share of the account or by a correction."
publication_order: 2014
inputs: [silver.f_Journal, silver.d_Account_Owner]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.by_person:cash_flow_by_person"}
primary_key: [month, person, side, category, subcategory]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: person, description: Whose it is.}
    - {name: side, description: income or expense.}
    - {name: category, description: The top-level name.}
    - {name: subcategory, description: Its own name.}
    - {name: amount, type: money, required: true, additivity: additive, description: Their part.}
