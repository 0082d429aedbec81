version: 1.0.0
dataset: w_Published_Prices
layer: silver
domain: market
grain: one row per source, day and instrument or benchmark
description: Prices from AMFI, NSE, niftyindices and providers, for the user's own instruments and benchmarks only.
publication_order: 1435
inputs:
  - bronze.r_Fund_NAVs
  - bronze.r_NSE_Prices
  - bronze.r_Yahoo_Closes
  - bronze.r_Index_Prices
  - silver.d_Investment_Master
  - silver.d_Investment_Benchmark_Master
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.published:published_prices"}
include: [source_row]
model:
  fields:
    - {name: source, required: true, description: "nav, nse, yahoo or niftyindices."}
    - {name: date, type: date, required: true, description: The day of the price.}
    - {name: isin, description: "The instrument, unless it is a benchmark's."}
    - {name: benchmark, description: The benchmark.}
    - {name: price, type: price, required: true, additivity: non_additive, description: "As traded, in its own currency."}
    - {name: is_usable, type: boolean, required: true, description: False if it is in another currency than its instrument.}
transformations:
  - filter: in_scope
  - deduplicate: {on: [source, subject, date], sort_by: [fetched_on, file_ends, _artifact_id, _source_row]}
quality:
  row_rules:
    - {range: {field: price, min: 0}, category: validity}
    - name: closes_are_in_their_currency
      sql: is_usable OR NOT is_latest
      severity: warn
      category: consistency
      description: Yahoo quotes each share in the currency of its trades.
      message: Yahoo quotes {ticker} in {quoted_in}, and {isin} is in {currency}, so its closes are not used. Give the ticker of the listing that you hold in an instruments file.
