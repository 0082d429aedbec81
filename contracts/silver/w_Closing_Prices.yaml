version: 1.0.0
dataset: w_Closing_Prices
layer: silver
domain: market
grain: one row per closing date and instrument with a price
description: The last price and exchange rate known at each closing date.
publication_order: 1660
inputs:
  - silver.d_Calendar
  - silver.f_Investment_Market_Data
  - silver.w_Restated_Prices
  - silver.d_Investment_Master
  - silver.d_Currency
  - silver.f_Currency_FX_Rates
external_logic:
  entrypoint: pfetl_assets.finance.investments.valuation:closing_prices
primary_key: [closing_date, isin]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: isin, type: string, description: The instrument.}
    - {name: price, type: price, required: true, additivity: non_additive, description: "For one unit, in its currency."}
    - {name: price_date, type: date, required: true, description: The day of the evidence for that price.}
    - {name: currency, type: string, description: The instrument's currency.}
    - {name: fx_rate, type: price, additivity: non_additive, description: Base units for one of that currency.}
    - {name: fx_date, type: date, description: The day of that rate.}
