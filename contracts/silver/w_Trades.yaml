version: 1.0.0
dataset: w_Trades
layer: silver
domain: investments
grain: one row per trade
description: Every trade in execution order, with its ISIN, owner and amount in the base currency.
publication_order: 1500
inputs: [silver.w_Orders, silver.w_Instrument_References, silver.d_Investment_Master, silver.d_Currency, silver.f_Currency_FX_Rates, silver.w_Shared_Holdings, silver.w_Folio_Balances]
primary_key: sequence
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.trades:trades"}
include: [trade, source_row]
model:
  fields:
    - {name: folio, description: "The folio or the stock plan's lot, which has a queue of its own."}
    - {name: time, description: "The time of execution, as in 14:05:00, if the source gives one."}
    - {name: exchange_day, type: date, required: true, description: "The day at the exchange, by which corporate actions and prices go."}
    - {name: quantity_tolerance, type: quantity, required: true, additivity: non_additive, description: How far the source's rounding may have moved the quantity.}
quality:
  row_rules:
    - name: trade_is_in_its_currency
      sql: currency = instrument_currency
      severity: block
      category: consistency
      message: 'The trade in {isin} has the currency "{currency}" and the instrument has "{instrument_currency}". Enter its price and charges in {instrument_currency}, with the fx_rate that you paid. Only if the instrument is itself quoted in {currency}, give that under currency in an instruments file.'
    - name: exchange_rate_is_known
      sql: currency IS NULL OR fx_rate IS NOT NULL
      severity: block
      category: completeness
      message: No rate from {currency} to {base} is known on or before {date}. Add Yahoo Finance's daily history of {currency}{base}=X to the inbox as {currency}{base}=X.csv, or give the trade an fx_rate.
    - name: exchange_rate_is_recent
      sql: rate_age <= 7
      severity: warn
      category: timeliness
      message: The trade of {date} is converted at the rate of {fx_date}. Add a {currency}{base}=X.csv that covers its day.
