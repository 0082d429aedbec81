version: 1.0.0
dataset: Investment_By_Country
layer: gold
domain: investments
grain: one row per closing date and country
description: Value, gains and returns by country, from the pooled flows. The groups add up to the portfolio.
publication_order: 2145
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: country}
primary_key: [closing_date, country]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: country, type: string, description: "The country, or Unclassified."}
