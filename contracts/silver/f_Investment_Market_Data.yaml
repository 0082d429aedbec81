version: 1.0.0
dataset: f_Investment_Market_Data
layer: silver
domain: market
grain: one row per day and instrument that has a price
description: The best evidence of each instrument's price on a day, as traded then. Statements and trades are evidence too.
publication_order: 1540
inputs: [silver.w_Quotes, silver.w_Price_Series, silver.w_Published_Prices, silver.w_Statement_Holdings, silver.w_Trades, silver.d_Investment_Master, silver.w_Corporate_Actions, bronze.r_US_Stock_Prices]
primary_key: [date, isin]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.prices:market_data"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The day of the price.}
    - {name: isin, description: The instrument.}
    - {name: price, type: price, required: true, additivity: non_additive, description: "For one unit, in the instrument's currency."}
    - {name: currency, description: The instrument's currency.}
    - {name: source, required: true, description: "hand_kept, nse, yahoo, price_file, nav, statement or trade, in order of priority."}
quality:
  row_rules:
    - name: prices_agree_with_trades
      sql: NOT is_off_scale
      severity: warn
      category: accuracy
      message: The price file has {price} for {isin} on {date}, when it was traded at {traded_at}. The file may be adjusted for a later split or bonus, which belongs in a corporate actions file, or be for another instrument. Hand-kept prices override it.
    - name: no_unexplained_jump
      sql: NOT is_jump
      severity: warn
      category: accuracy
      description: No price rises over 30% or falls over 23% in a day without a corporate action near it.
      message: "{isin} went from {price_before} to {price} on {date}, with no corporate action near that day. Add the split, bonus or demerger, or correct the price with a hand-kept one."
    - name: closes_are_sound
      sql: note IS NULL
      severity: warn
      category: accuracy
      description: No provider's close had to be left out or corrected.
      message: "{isin}: {note}"
