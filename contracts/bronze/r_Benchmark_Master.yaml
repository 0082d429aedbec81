version: 1.0.0
dataset: r_Benchmark_Master
layer: bronze
domain: investments
grain: one row per benchmark
description: The hand-kept list of benchmarks.
publication_order: 124
extraction_attribute: raw_benchmark_master
sync_category: benchmark_master
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: id}
    - {name: benchmark_name}
    - {name: yf_ticker}
    - {name: currency, description: "A code, or a ledger's currency uid such as INR_USD."}
