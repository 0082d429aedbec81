version: 1.0.0
dataset: r_NSE_Symbols
layer: bronze
domain: market
grain: one row per share in each of NSE's lists
description: The symbol of each listed share.
publication_order: 206
extraction_attribute: nse_symbols_raw
sync_category: nse_symbols
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: name_of_company}
    - {name: isin_number}
    - {name: series}
    - {name: date_of_listing}
    - {name: face_value}
