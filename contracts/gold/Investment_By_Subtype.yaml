version: 1.0.0
dataset: Investment_By_Subtype
layer: gold
domain: investments
grain: one row per closing date and subtype
description: Value, gains and returns by subtype, from the pooled flows. The groups add up to the portfolio.
publication_order: 2125
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: subtype}
primary_key: [closing_date, subtype]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: subtype, type: string, description: "The subtype, or Unclassified."}
