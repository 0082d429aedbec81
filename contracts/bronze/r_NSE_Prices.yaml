version: 1.0.0
dataset: r_NSE_Prices
layer: bronze
domain: market
grain: one row per security and series in each of NSE's daily price files
description: NSE's daily prices, as traded. The files' other columns are not kept.
publication_order: 197
extraction_attribute: nse_prices_raw
sync_category: nse_prices
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: series}
    - {name: isin, description: "One of the three layouts has none."}
    - {name: date}
    - {name: high}
    - {name: close}
