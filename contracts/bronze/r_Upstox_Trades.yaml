version: 1.0.0
dataset: r_Upstox_Trades
layer: bronze
domain: investments
grain: one row per fill in each Upstox report
description: Upstox's trades.
publication_order: 304
extraction_attribute: upstox_trades_raw
sync_category: upstox_trades
feeds: [w_Orders, f_Derivative_Trades]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: company}
    - {name: amount}
    - {name: exchange}
    - {name: segment}
    - {name: scrip_code}
    - {name: instrument_type}
    - {name: strike_price}
    - {name: expiry}
    - {name: trade_num}
    - {name: trade_time}
    - {name: side}
    - {name: quantity}
    - {name: price}
