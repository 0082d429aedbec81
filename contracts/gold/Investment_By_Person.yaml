version: 1.0.0
dataset: Investment_By_Person
layer: gold
domain: investments
grain: one row per closing date and person
description: Value, gains and returns by person, from the pooled flows. The groups add up to the portfolio.
publication_order: 2155
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: person}
primary_key: [closing_date, person]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: person, type: string, description: "The accounts' owner."}
