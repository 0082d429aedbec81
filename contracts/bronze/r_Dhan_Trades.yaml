version: 1.0.0
dataset: r_Dhan_Trades
layer: bronze
domain: investments
grain: one row per day and share or contract in each Dhan report
description: Dhan's purchases and sales, with their charges.
publication_order: 303
extraction_attribute: dhan_trades_raw
sync_category: dhan_trades
feeds: [w_Orders, f_Derivative_Trades, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: scrip_name}
    - {name: exchange}
    - {name: bill_no}
    - {name: buy_qty}
    - {name: buy_value}
    - {name: sell_qty}
    - {name: sell_value}
    - {name: brokerage}
    - {name: gst}
    - {name: stt}
    - {name: sebi_fees}
    - {name: stamp_duty}
    - {name: txn_charges}
    - {name: oth_charges}
    - {name: gross_amount}
