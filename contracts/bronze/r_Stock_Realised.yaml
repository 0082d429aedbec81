version: 1.0.0
dataset: r_Stock_Realised
layer: bronze
domain: investments
grain: one row per sold lot in each Groww P&L statement
description: The sold lots of Groww's P&L statements. They repeat between statements, and are never a source of trades.
publication_order: 166
extraction_attribute: stock_realised_raw
sync_category: stock_pl
feeds: [w_Broker_Gains]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: stock_name}
    - {name: isin}
    - {name: quantity}
    - {name: buy_date}
    - {name: buy_price}
    - {name: buy_value}
    - {name: sell_date}
    - {name: sell_price}
    - {name: sell_value}
    - {name: realised_pnl}
    - {name: remark, description: "Intraday trade, or empty."}
