version: 1.0.0
dataset: d_Currency
layer: silver
domain: market
grain: one row per currency
description: "The currencies of the ledgers, trades and exchange rates."
publication_order: 1100
inputs:
  - silver.w_Ledgers
  - silver.w_Ledger_Accounts
  - silver.w_Ledger_Entries
  - silver.w_Bank_Rows
  - silver.w_FX_Quotes
  - silver.w_Orders
  - silver.w_Holdings
  - silver.f_Broker_Cash
primary_key: [currency]
external_logic:
  entrypoint: pfetl_assets.finance.currency:currencies
model:
  fields:
    - {name: currency, type: string, description: The ISO code.}
    - {name: is_base, type: boolean, required: true, description: True for the one currency in which every amount is stated.}
