version: 1.0.0
dataset: Investment_By_Currency
layer: gold
domain: investments
grain: one row per closing date and currency
description: Value, gains and returns by currency, from the pooled flows. The groups add up to the portfolio.
publication_order: 2150
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: currency}
primary_key: [closing_date, currency]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: currency, type: string, description: "The currency, or Unclassified."}
