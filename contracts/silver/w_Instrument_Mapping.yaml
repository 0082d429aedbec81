version: 1.0.0
dataset: w_Instrument_Mapping
layer: silver
domain: investments
grain: one row per instrument in BENCHMARK_MAPPING
description: The labels, benchmark and tax class that BENCHMARK_MAPPING gives each instrument.
publication_order: 1072
inputs: [bronze.r_Benchmark_Mapping]
primary_key: isin
external_logic: {entrypoint: "pfetl_assets.finance.investments.instruments.stated:instrument_mapping"}
include: [source_row]
transformations:
  - deduplicate: {on: isin, on_conflict: fail}
model:
  fields:
    - {name: isin, description: The instrument.}
    - {name: ticker, description: Its Yahoo ticker.}
    - {name: tax_class, description: "Such as equity, debt or gold."}
    - {name: tax_subclass, description: "Such as listed, foreign or mf."}
    - {name: sector, description: The user's label.}
    - {name: industry, description: The user's label.}
    - {name: country, description: Where the money is invested.}
    - {name: geo, description: Such as Domestic or Foreign.}
    - {name: benchmark, description: A benchmark's id.}
