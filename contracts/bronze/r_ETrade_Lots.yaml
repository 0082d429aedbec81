version: 1.0.0
dataset: r_ETrade_Lots
layer: bronze
domain: investments
grain: one row per sellable lot in each E*TRADE file
description: What is left of a stock plan's vests and purchases.
publication_order: 310
extraction_attribute: etrade_lots_raw
sync_category: etrade_lots
feeds: [w_Orders, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: sellable_qty}
    - {name: release_date}
    - {name: date_acquired}
    - {name: purchase_date_fmv}
    - {name: grant_number}
