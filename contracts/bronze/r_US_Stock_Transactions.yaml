version: 1.0.0
dataset: r_US_Stock_Transactions
layer: bronze
domain: investments
grain: one row per order in each INDmoney order report
description: INDmoney's US stock orders. The columns from isin onwards are filled only where the user added them.
publication_order: 180
extraction_attribute: us_stock_transactions_raw
sync_category: us_stock_transactions
feeds: [w_Orders]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: stock_name}
    - {name: stock_symbol}
    - {name: order_placed_time}
    - {name: order_execution_time}
    - {name: broker_reference_id}
    - {name: transaction_type, description: BUY or SELL.}
    - {name: order_type}
    - {name: quantity}
    - {name: price_usd}
    - {name: order_amount_usd}
    - {name: brokerage_usd}
    - {name: isin}
    - {name: yahoo_ticker}
    - {name: order_date}
    - {name: currency, description: "A ledger's currency uid, such as INR_USD."}
    - {name: exch_rate, description: Rupees per dollar.}
    - {name: order_amount_inr}
    - {name: brokerage_inr}
