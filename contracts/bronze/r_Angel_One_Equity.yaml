version: 1.0.0
dataset: r_Angel_One_Equity
layer: bronze
domain: investments
grain: one row per sold lot or holding in each Angel One tax P&L
description: Angel One's sold lots and year-end holdings.
publication_order: 305
extraction_attribute: angel_one_equity_raw
sync_category: angel_one_equity
feeds: [w_Orders, w_Holdings, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: section}
    - {name: isin}
    - {name: scrip_name}
    - {name: qty}
    - {name: transaction_date}
    - {name: buy_date}
    - {name: sell_date}
    - {name: buyback_date}
    - {name: transfer_date}
    - {name: buy_value}
    - {name: sell_value}
    - {name: buyback_value}
    - {name: closing_rate}
    - {name: charges_and_statutory_levies}
    - {name: stt}
