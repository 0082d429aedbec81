version: 1.0.0
dataset: w_Benchmark_Levels
layer: silver
domain: market
grain: one row per day and benchmark that has a price and an exchange rate
description: Each benchmark in the base currency.
publication_order: 1445
inputs: [silver.f_Investment_Benchmark_Data, silver.f_Currency_FX_Rates, silver.d_Currency]
external_logic: {entrypoint: "pfetl_assets.finance.investments.returns.benchmark:benchmark_levels"}
model:
  fields:
    - {name: date, type: date, required: true, description: The trading day.}
    - {name: benchmark, required: true, description: The key of d_Investment_Benchmark_Master.}
    - {name: level, type: double, required: true, additivity: non_additive, description: Its close times that day's rate.}
