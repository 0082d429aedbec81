version: 1.0.0
dataset: f_Currency_FX_Rates
layer: silver
domain: market
grain: one row per day and foreign currency that has a rate
description: "What each currency was worth in the base currency, from the best evidence."
publication_order: 1140
inputs:
  - silver.w_FX_Quotes
  - silver.w_Orders
  - silver.f_TT_Buying_Rates
  - silver.w_Ledger_Entries
  - silver.w_Opening_Balances
  - silver.d_Currency
primary_key: [date, currency]
external_logic:
  entrypoint: pfetl_assets.finance.fx_rates:fx_rates
model:
  fields:
    - {name: date, type: date, description: The day of the rate.}
    - {name: currency, type: string, description: The ISO code.}
    - {name: rate, type: price, required: true, additivity: non_additive, description: Units of the base currency for one.}
    - {name: source, type: string, required: true, description: "market, trade, sbi, ledger, or cross if reached through a third currency."}
