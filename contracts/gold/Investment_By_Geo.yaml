version: 1.0.0
dataset: Investment_By_Geo
layer: gold
domain: investments
grain: one row per closing date and geography
description: Value, gains and returns by geography, from the pooled flows. The groups add up to the portfolio.
publication_order: 2140
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: geo}
primary_key: [closing_date, geo]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: geo, type: string, description: "The geography, or Unclassified."}
