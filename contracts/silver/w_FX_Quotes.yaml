version: 1.0.0
dataset: w_FX_Quotes
layer: silver
domain: market
grain: one row per day and currency pair
description: "Closing exchange rates from price files. Where files overlap, the one that reaches furthest wins."
publication_order: 1030
inputs: [bronze.r_Currency_FX_Data, bronze.r_Currency_Mapping]
primary_key: [date, currency, quote_currency]
external_logic:
  entrypoint: pfetl_assets.finance.fx_rates:quotes
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The trading day.}
    - {name: currency, type: string, description: The currency that is priced.}
    - {name: quote_currency, type: string, description: The currency that it is priced in.}
    - {name: rate, type: price, required: true, additivity: non_additive, description: Units of the quote currency for one.}
    - {name: ticker, type: string, description: The price file's ticker.}
transformations:
  - filter: in_scope
  - deduplicate: {on: [date, currency, quote_currency], sort_by: [fetched_on, file_ends, rate]}
quality:
  row_rules:
    - not_null: quote_currency
      category: completeness
      message: The ticker "{ticker}" names no currency pair. Name the file like USDINR=X.csv.
    - name: rate_is_positive
      sql: rate > 0
      category: validity
      message: The rate {rate} is not above zero. Correct or remove the row.
# Without one day's rate the day before's applies, so a few bad rows need not stop a run.
quarantine: {max_ratio: 0.1}
