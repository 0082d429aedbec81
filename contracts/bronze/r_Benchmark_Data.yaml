version: 1.0.0
dataset: r_Benchmark_Data
layer: bronze
domain: market
grain: one row per day in each index's price file
description: Daily index levels in Yahoo's layout.
publication_order: 192
extraction_attribute: benchmark_history_raw
sync_category: benchmark_history
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: ticker, description: "From the settings, else the file's name."}
    - {name: date}
    - {name: open}
    - {name: high}
    - {name: low}
    - {name: close}
    - {name: adj_close}
    - {name: volume}
