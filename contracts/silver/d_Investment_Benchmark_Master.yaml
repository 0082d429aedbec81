version: 1.0.0
dataset: d_Investment_Benchmark_Master
layer: silver
domain: investments
grain: one row per benchmark
description: The benchmarks of BENCHMARK_MASTER, those that instruments name, and the defaults.
publication_order: 1410
inputs: [bronze.r_Benchmark_Master, silver.w_Instrument_Lines, silver.w_Instrument_Mapping]
primary_key: benchmark
external_logic: {entrypoint: "pfetl_assets.finance.investments.instruments.benchmarks:benchmark_master"}
transformations:
  - deduplicate: {on: benchmark, on_conflict: fail}
model:
  fields:
    - {name: benchmark, description: "Its id in BENCHMARK_MASTER, else its ticker."}
    - {name: name, required: true, description: Its name.}
    - {name: ticker, description: The Yahoo ticker that names its price file.}
    - {name: currency, description: "The currency of its prices; null if unknown."}
quality:
  row_rules:
    - name: benchmark_has_a_currency
      sql: currency IS NOT NULL
      severity: warn
      category: completeness
      message: "The currency of the benchmark {benchmark} is unknown. Give it in BENCHMARK_MASTER.csv, whose header is ID,Benchmark_Name,yF_Ticker,Currency."
