version: 1.0.0
dataset: Investment_By_Portfolio
layer: gold
domain: investments
grain: one row per closing date
description: The whole portfolio's value, gains and returns, from the pooled flows.
publication_order: 2110
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: portfolio}
primary_key: [closing_date]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
