version: 1.0.0
dataset: r_Angel_One_Dividends
layer: bronze
domain: investments
grain: one row per dividend in each Angel One tax P&L
description: The dividends that Angel One works out.
publication_order: 307
extraction_attribute: angel_one_dividends_raw
sync_category: angel_one_dividends
feeds: [w_Orders]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: isin}
    - {name: scrip_name}
    - {name: dividend_date}
    - {name: qty}
    - {name: dividend_amount}
