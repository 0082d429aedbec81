version: 1.0.0
dataset: r_Manual_Prices
layer: bronze
domain: investments
grain: one row per line of each hand-kept prices file
description: Hand-kept prices.
publication_order: 134
extraction_attribute: manual_prices_raw
sync_category: manual_prices
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: isin}
    - {name: price, description: "For one unit, in the instrument's currency."}
