version: 1.0.0
dataset: r_Currency_FX_Data
layer: bronze
domain: market
grain: one row per day in each exchange rate's price file
description: Daily exchange rates in Yahoo's layout.
publication_order: 194
extraction_attribute: currency_fx_raw
sync_category: currency_history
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
    - {name: fetched_on, description: "The day of the download, if pfetl made it."}
