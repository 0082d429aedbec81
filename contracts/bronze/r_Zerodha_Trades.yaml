version: 1.0.0
dataset: r_Zerodha_Trades
layer: bronze
domain: investments
grain: one row per fill in each tradebook
description: Zerodha's tradebooks of shares, funds and derivatives.
publication_order: 174
extraction_attribute: zerodha_trades_raw
sync_category: zerodha_trades
feeds: [w_Orders, f_Derivative_Trades]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: trade_date}
    - {name: trade_type}
    - {name: quantity}
    - {name: price}
    - {name: trade_id}
    - {name: order_id}
    - {name: order_execution_time}
    - {name: isin}
    - {name: exchange}
    - {name: segment}
    - {name: series}
    - {name: auction}
    - {name: expiry_date}
