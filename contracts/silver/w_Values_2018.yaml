version: 1.0.0
dataset: w_Values_2018
layer: silver
domain: investments
grain: one row per instrument whose value on 31 January 2018 is known
description: The value that grandfathering uses, for one unit as it was on that day. Later splits are not allowed for.
publication_order: 1460
inputs: [silver.w_Instrument_Lines, bronze.r_NSE_Prices, silver.d_Investment_Master]
primary_key: isin
external_logic: {entrypoint: "pfetl_assets.finance.investments.instruments.values_2018:values_2018"}
include: [source_row]
model:
  fields:
    - {name: isin, description: The instrument.}
    - {name: price, type: price, required: true, additivity: non_additive, description: "The day's highest price, or a fund's NAV."}
    - {name: source, required: true, description: "instruments_file, nse or nav, in order of priority. A nav has no source row."}
quality:
  row_rules:
    - name: value_is_of_the_day
      sql: NOT is_earlier
      severity: warn
      category: accuracy
      message: NSE's file of 31 January 2018 lacks {isin}, so its high of {day} is used. If it was traded after that, add that day's file, or give fmv_2018 in the instruments file, not adjusted for later splits or bonuses.
