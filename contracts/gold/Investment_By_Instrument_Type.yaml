version: 1.0.0
dataset: Investment_By_Instrument_Type
layer: gold
domain: investments
grain: one row per closing date and instrument type
description: Value, gains and returns by instrument type, from the pooled flows. The groups add up to the portfolio.
publication_order: 2120
inputs: [silver.w_Returns]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_group
  args: {grouping: instrument_type}
primary_key: [closing_date, instrument_type]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: instrument_type, type: string, description: "The instrument type, or Unclassified."}
