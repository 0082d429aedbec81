version: 1.0.0
dataset: r_Stock_Market_Data
layer: bronze
domain: investments
grain: one row per open lot in each Groww P&L statement
description: The open lots of Groww's P&L statements. Identical rows are distinct lots.
publication_order: 164
extraction_attribute: stock_market_data_raw
sync_category: stock_pl
feeds: [w_Holdings]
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
    - {name: closing_date}
    - {name: closing_price}
    - {name: closing_value}
    - {name: unrealised_pnl}
    - {name: remark}
