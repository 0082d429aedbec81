version: 1.0.0
dataset: f_Investment_Benchmark_Data
layer: silver
domain: market
grain: one row per day and benchmark that has a price
description: Each benchmark's daily close.
publication_order: 1440
inputs: [silver.w_Quotes, silver.w_Price_Series, silver.w_Published_Prices, silver.d_Investment_Benchmark_Master]
primary_key: [date, benchmark]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.prices:benchmark_data"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The trading day.}
    - {name: benchmark, description: The key of d_Investment_Benchmark_Master.}
    - {name: price, type: price, required: true, additivity: non_additive, description: The close.}
    - {name: currency, description: "The currency of the price; null if unknown."}
quality:
  row_rules:
    - name: benchmark_closes_are_sound
      sql: note IS NULL
      severity: warn
      category: accuracy
      description: No provider's close had to be left out or corrected.
      message: "{benchmark}: {note}"
