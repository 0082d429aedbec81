version: 1.0.0
dataset: w_Price_Series
layer: silver
domain: market
grain: one row per series of prices and the instrument or benchmark that it prices
description: What each series of prices was matched with. The source row is the series' first.
publication_order: 1430
inputs: [silver.w_Quotes, silver.w_Instrument_Lines, silver.w_Instrument_References, silver.d_Investment_Master, silver.d_Investment_Benchmark_Master]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.quotes:price_series"}
include: [source_row]
model:
  fields:
    - {name: source, required: true, description: hand_kept or price_file.}
    - {name: series, required: true, description: "The ISIN of hand-kept prices, or a price file's ticker."}
    - {name: isin, description: "The instrument that it prices, if any."}
    - {name: benchmark, description: "The benchmark that it prices, if any."}
quality:
  row_rules:
    - name: prices_are_used
      sql: isin IS NOT NULL OR benchmark IS NOT NULL
      severity: warn
      category: integrity
      message: The prices of {series} match no instrument or benchmark, and are not used. Give a hand-kept price the ISIN that your trades have. Name a price file after its Yahoo ticker (INFY.NS.csv for an Indian share), or give that ticker as an instrument's ticker or benchmark in the instruments file, if they are in one currency.
