version: 1.0.0
dataset: Investment_By_Sector
layer: gold
domain: investments
grain: one row per closing date and sector
description: Value, gains and returns by sector, from the pooled flows. The groups add up to the portfolio.
publication_order: 2130
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: sector}
primary_key: [closing_date, sector]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: sector, type: string, description: "The sector, or Unclassified."}
