version: 1.0.0
dataset: r_Currency_Mapping
layer: bronze
domain: market
grain: one row per currency pair
description: Which price file holds each exchange rate.
publication_order: 114
extraction_attribute: currency_mapping_raw
sync_category: currency_mapping
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: uid}
    - {name: currency_code}
    - {name: target_currency_code}
    - {name: yf_ticker}
    - {name: currency_name}
    - {name: is_active}
