version: 1.0.0
dataset: r_Trades
layer: bronze
domain: investments
grain: one row per line of each table of trades that no platform describes
description: Trades read by their headings. Each column is named for its role, the side is in pfetl's words, and the amount is before charges.
publication_order: 300
extraction_attribute: trades_raw
sync_category: trades
feeds: [w_Orders, f_Derivative_Trades, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: time}
    - {name: side}
    - {name: isin}
    - {name: symbol}
    - {name: name}
    - {name: quantity}
    - {name: price}
    - {name: amount}
    - {name: charges}
    - {name: stt}
    - {name: buy_quantity}
    - {name: buy_price}
    - {name: buy_amount}
    - {name: sell_quantity}
    - {name: sell_price}
    - {name: sell_amount}
    - {name: currency}
    - {name: status}
    - {name: segment}
    - {name: expiry}
    - {name: strike}
    - {name: option}
    - {name: order_id}
    - {name: folio}
    - {name: account}
