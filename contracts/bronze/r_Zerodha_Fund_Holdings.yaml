version: 1.0.0
dataset: r_Zerodha_Fund_Holdings
layer: bronze
domain: investments
grain: one row per fund in each holdings statement
description: The Mutual Funds sheet of Zerodha's holdings.
publication_order: 176
extraction_attribute: zerodha_fund_holdings_raw
sync_category: zerodha_holdings
feeds: [w_Holdings]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: isin}
    - {name: instrument_type}
    - {name: quantity_available}
    - {name: quantity_discrepant}
    - {name: quantity_pledged_margin}
    - {name: quantity_pledged_loan}
    - {name: previous_closing_price}
    - {name: quantity_long_term}
    - {name: average_price}
    - {name: unrealized_pnl}
    - {name: unrealized_pnl_pct}
