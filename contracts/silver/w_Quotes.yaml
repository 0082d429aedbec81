version: 1.0.0
dataset: w_Quotes
layer: silver
domain: market
grain: one row per source, series and day
description: Prices from hand-kept files and downloaded histories. Days without a close are filtered out.
publication_order: 1080
inputs: [bronze.r_Manual_Prices, bronze.r_US_Stock_Prices, bronze.r_Benchmark_Data]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.quotes:quotes"}
include: [source_row]
transformations:
  - filter: in_scope
  - deduplicate: {on: [isin, date], on_conflict: fail, compare: price}
  - deduplicate: {on: [ticker, date], sort_by: [file_ends, _artifact_id, _source_row]}
model:
  fields:
    - {name: source, required: true, description: hand_kept or price_file.}
    - {name: series, required: true, description: "The ISIN of a hand-kept price, or a price file's ticker."}
    - {name: date, type: date, required: true, description: The day of the price.}
    - {name: price, type: price, required: true, additivity: non_additive, description: "The close, in the series' own currency."}
quality:
  row_rules:
    - {range: {field: price, min: 0}, category: validity}
