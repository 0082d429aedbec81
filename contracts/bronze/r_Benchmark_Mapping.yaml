version: 1.0.0
dataset: r_Benchmark_Mapping
layer: bronze
domain: investments
grain: one row per instrument
description: Each instrument's hand-kept sector, benchmark, tax class and geography.
publication_order: 122
extraction_attribute: stg_benchmark_mapping
sync_category: benchmark_mapping
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: isin}
    - {name: sector}
    - {name: industry}
    - {name: benchmark_id}
    - {name: yahoo_ticker}
    - {name: tax_instrument_type}
    - {name: tax_instrument_subtype}
    - {name: country}
    - {name: geo}
    - {name: geo_subtype}
