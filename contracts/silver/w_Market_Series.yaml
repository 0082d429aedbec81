version: 1.0.0
dataset: w_Market_Series
layer: silver
domain: market
grain: one row per series of daily prices that the holdings need
description: What a backfill fetches.
publication_order: 1950
inputs:
  - silver.w_Lot_Movements
  - silver.d_Investment_Master
  - silver.d_Investment_Benchmark_Master
  - silver.d_Asset_Subcategory
  - silver.d_Currency
external_logic: {entrypoint: "pfetl_assets.finance.investments.market_series:market_series"}
primary_key: [series]
model:
  fields:
    - {name: series, description: "An ISIN, a benchmark, a currency pair or SBI's rate."}
    - {name: asset, required: true, description: "navs, shares, benchmarks or fx."}
    - {name: name, required: true, description: In words.}
    - {name: calendar, required: true, description: Whose holidays it keeps.}
    - {name: needed_from, type: date, required: true, description: The first day that it matters.}
    - {name: needed_to, type: date, description: The last; null while it is held.}
    - {name: isin, description: The instrument.}
    - {name: amfi_code, description: A fund's scheme code.}
    - {name: ticker, description: Yahoo's.}
    - {name: currency, description: The currency of SBI's rate.}
