version: 1.0.0
dataset: Investment_By_Industry
layer: gold
domain: investments
grain: one row per closing date and industry
description: Value, gains and returns by industry, from the pooled flows. The groups add up to the portfolio.
publication_order: 2135
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: industry}
primary_key: [closing_date, industry]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: industry, type: string, description: "The industry, or Unclassified."}
