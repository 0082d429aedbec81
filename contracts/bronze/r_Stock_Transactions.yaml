version: 1.0.0
dataset: r_Stock_Transactions
layer: bronze
domain: investments
grain: one row per order in each Groww stock order history
description: Groww's stock and ETF orders, executed or not. Overlapping downloads repeat rows.
publication_order: 160
extraction_attribute: stock_transactions_raw
sync_category: stock_orders
feeds: [w_Orders]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: stock_name, description: "Today's name, even on old orders."}
    - {name: symbol, description: "Today's symbol."}
    - {name: isin}
    - {name: type, description: BUY or SELL.}
    - {name: quantity}
    - {name: value, description: "The whole order in rupees, before charges."}
    - {name: exchange}
    - {name: exchange_order_id}
    - {name: execution_date_and_time, description: Indian time.}
    - {name: order_status, description: Only Executed is a trade.}
