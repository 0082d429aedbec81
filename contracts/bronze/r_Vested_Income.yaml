version: 1.0.0
dataset: r_Vested_Income
layer: bronze
domain: investments
grain: one row per line of each Income sheet
description: Vested's dividends, tax withheld and interest.
publication_order: 183
extraction_attribute: vested_income_raw
sync_category: vested
feeds: [w_Orders, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: time_in_utc}
    - {name: activity}
    - {name: ticker}
    - {name: gross_cash_amount_in_usd}
