version: 1.0.0
dataset: r_Groww_Stock_Gains
layer: bronze
domain: tax
grain: one row per sold lot in each Groww stock capital gains report
description: The lots of Groww's capital gains reports for stocks. They are never a source of trades.
publication_order: 167
extraction_attribute: groww_stock_gains_raw
sync_category: groww_stock_gains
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
    - {name: remark}
    - {name: heading, description: The title of its section.}
