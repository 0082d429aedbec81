version: 1.0.0
dataset: w_Folio_Balances
layer: silver
domain: investments
grain: one row per day, folio and scheme with a balance to agree with
description: What a CAS says that a folio held when it opens, when it closes, and when units move with no order.
publication_order: 1490
inputs: [bronze.r_CAS, silver.w_Instrument_References, silver.d_Currency, silver.f_Currency_FX_Rates]
primary_key: [date, account, folio, isin]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.folios:folio_balances"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The balance is of this day's end.}
    - {name: account, description: "`pan-` and the PAN's last four characters; `cas` if no statement gives one."}
    - {name: folio, description: The folio.}
    - {name: isin, description: The scheme.}
    - {name: kind, required: true, description: "opening, closing or movement."}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: "Units held, less orders that were later reversed."}
    - {name: value, type: money, required: true, additivity: semi_additive, description: "In rupees, at that row's NAV or else the statement's first. It stands in for an unknown cost."}
    - {name: fx_rate, type: price, additivity: non_additive, description: Base units for one rupee on that day.}
    - {name: covers_from, type: date, required: true, description: "The first day whose transactions the statement lists; for a summary, the day after it."}
    - {name: covers_to, type: date, required: true, description: The statement's last day.}
quality:
  row_rules:
    - {range: {field: quantity, min: 0}, category: validity}
    - name: folio_rate_is_known
      sql: fx_rate IS NOT NULL OR quantity = 0
      severity: block
      category: completeness
      description: A balance in rupees can be put into the base currency.
      message: No rate from INR to the base currency is known on {date}. Add its daily history from Yahoo Finance, or set base_currency = "INR".
