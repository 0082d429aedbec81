version: 1.0.0
dataset: r_US_Stock_Prices
layer: bronze
domain: market
grain: one row per day in each share's price file
description: Daily share prices in Yahoo's layout, in the share's own currency.
publication_order: 190
extraction_attribute: us_stock_market_data_raw
sync_category: us_stock_market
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
