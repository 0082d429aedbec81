version: 1.0.0
dataset: r_Index_Prices
layer: bronze
domain: market
grain: one row per day in each niftyindices file
description: Daily levels of indices.
publication_order: 204
extraction_attribute: index_prices_raw
sync_category: index_prices
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: index_name, description: It ends in TRI for a total-return index.}
    - {name: date}
    - {name: close}
