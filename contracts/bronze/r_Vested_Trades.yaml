version: 1.0.0
dataset: r_Vested_Trades
layer: bronze
domain: investments
grain: one row per trade in each workbook
description: Vested's US trades.
publication_order: 182
extraction_attribute: vested_trades_raw
sync_category: vested
feeds: [w_Orders]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: time_in_utc}
    - {name: activity}
    - {name: ticker}
    - {name: quantity}
    - {name: price_per_share_in_usd}
    - {name: name}
    - {name: order_type}
    - {name: cash_amount_in_usd}
    - {name: commission_charges_in_usd}
