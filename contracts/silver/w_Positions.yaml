version: 1.0.0
dataset: w_Positions
layer: silver
domain: investments
grain: one row per closing date, account and instrument held
description: Open positions at cost and at market value.
publication_order: 1700
inputs:
  - silver.w_Lot_Movements
  - silver.w_Closing_Prices
  - silver.d_Calendar
  - silver.d_Investment_Master
  - silver.d_Currency
external_logic:
  entrypoint: pfetl_assets.finance.investments.positions:positions
primary_key: [closing_date, account, isin]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: account, type: string, description: The broker account.}
    - {name: isin, type: string, description: The instrument.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: Units held.}
    - {name: cost, type: money, additivity: semi_additive, description: What they cost; null if that is unknown for any.}
    - {name: book_cost, type: money, required: true, additivity: semi_additive, description: "The same, with units of unknown cost at their value when first seen."}
    - {name: market_value, type: money, additivity: semi_additive, description: Null if there is no price or exchange rate.}
    - {name: unrealized_gain, type: money, additivity: semi_additive, description: Market value less cost.}
    - {name: currency_gain, type: money, additivity: semi_additive, description: The part of it that is from the exchange rate.}
    - {name: price_date, type: date, description: The day of the price used.}
    - {name: currency, type: string, description: The instrument's currency.}
    - {name: is_foreign, type: boolean, required: true, description: Whether the money is invested abroad.}
quality:
  row_rules:
    - name: prices_are_recent
      sql: NOT is_latest OR price_age <= 10
      severity: warn
      category: timeliness
      description: Every holding has a price from the ten days up to the as-of date.
      message: '{name} ({isin}) {priced}. Add a newer holdings statement or price.'
    - name: rates_are_recent
      sql: NOT is_latest OR price_date IS NULL OR rate_age <= 10
      severity: warn
      category: timeliness
      description: Every foreign holding has an exchange rate from the ten days up to the as-of date.
      message: Holdings in {currency} are valued at the exchange rate of {fx_date}. Add a newer history of that rate.
