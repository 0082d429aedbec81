version: 1.0.0
dataset: Investment_By_Class
layer: gold
domain: investments
grain: one row per closing date and asset class
description: Value, gains and returns by asset class, from the pooled flows. The groups add up to the portfolio.
publication_order: 2115
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: asset_class}
primary_key: [closing_date, asset_class]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: asset_class, type: string, description: "The asset class, or Unclassified."}
