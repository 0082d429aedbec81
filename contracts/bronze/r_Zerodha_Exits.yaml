version: 1.0.0
dataset: r_Zerodha_Exits
layer: bronze
domain: tax
grain: one row per sold lot in each Zerodha tax P&L
description: The tradewise exits of Zerodha's tax P&L, without derivatives. They are never a source of trades.
publication_order: 177
extraction_attribute: zerodha_exits_raw
sync_category: zerodha_tax_pnl
feeds: [w_Broker_Gains]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: isin}
    - {name: entry_date}
    - {name: exit_date}
    - {name: quantity}
    - {name: buy_value}
    - {name: sell_value}
    - {name: profit}
    - {name: period_of_holding}
    - {name: fair_market_value}
    - {name: taxable_profit}
    - {name: heading, description: The title of its section.}
