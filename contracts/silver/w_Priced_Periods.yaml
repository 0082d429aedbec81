version: 1.0.0
dataset: w_Priced_Periods
layer: silver
domain: market
grain: one row per series and unbroken run of business days with a daily price
description: What a backfill need not fetch.
publication_order: 1955
inputs:
  - silver.w_Market_Series
  - silver.f_Investment_Market_Data
  - silver.f_Investment_Benchmark_Data
  - silver.f_Currency_FX_Rates
  - silver.f_TT_Buying_Rates
  - silver.d_Currency
external_logic: {entrypoint: "pfetl_assets.finance.investments.market_series:priced_periods"}
primary_key: [series, first_day]
model:
  fields:
    - {name: series, description: As in w_Market_Series.}
    - {name: first_day, type: date, description: The run's first day.}
    - {name: last_day, type: date, required: true, description: Its last.}
