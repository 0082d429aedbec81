version: 1.0.0
dataset: r_Stock_Holdings
layer: bronze
domain: investments
grain: one row per instrument in each Groww stock holdings statement
description: Groww's stock and ETF holdings on a statement's date.
publication_order: 162
extraction_attribute: stock_holdings_raw
sync_category: stock_holdings
feeds: [w_Holdings]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: stock_name}
    - {name: isin}
    - {name: quantity}
    - {name: average_buy_price}
    - {name: buy_value, description: The quantity times a rounded average price.}
    - {name: closing_price}
    - {name: closing_value}
    - {name: unrealised_pnl}
