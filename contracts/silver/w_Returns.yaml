version: 1.0.0
dataset: w_Returns
layer: silver
domain: investments
grain: one row per closing date and member of each grouping
description: The measures of all the Investment_By marts.
publication_order: 1820
inputs:
  - silver.w_Positions
  - silver.f_Investment_Realized_Events
  - silver.w_Lot_Movements
  - silver.f_Investment_Benchmark_Data
  - silver.w_Restated_Prices
  - silver.f_Investment_Market_Data
  - silver.f_Investment_Dividends
  - silver.f_Investment_Analytics_Lot
  - silver.f_Tax_Events
  - silver.f_Currency_FX_Rates
  - silver.d_Currency
  - silver.d_Investment_Master
  - silver.d_Calendar
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:returns
primary_key: [grouping, member, closing_date]
include: [investment_measures]
model:
  fields:
    - {name: grouping, type: string, description: What positions are grouped by.}
    - {name: member, type: string, description: The group.}
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: quantity, type: quantity, additivity: non_additive, description: Units held; meaningful for one instrument only.}
