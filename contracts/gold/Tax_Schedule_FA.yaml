version: 1.0.0
dataset: Tax_Schedule_FA
layer: gold
domain: tax
grain: one row per person, calendar year and foreign share that was held or paid a dividend in it
description: Table A3 of Schedule FA, in rupees at SBI's TT buying rate of each figure's own day. Null is unknown.
publication_order: 2360
inputs:
  - silver.w_Lot_Movements
  - silver.f_Investment_Dividends
  - silver.f_Investment_Market_Data
  - silver.w_Restated_Prices
  - silver.d_Investment_Master
  - silver.d_Currency
  - silver.f_TT_Buying_Rates
  - silver.f_Currency_FX_Rates
external_logic: {entrypoint: "pfetl_assets.finance.tax.schedules.foreign_assets:schedule_fa"}
primary_key: [person, fy, isin]
model:
  fields:
    - {name: person, description: The holder.}
    - {name: fy, description: The financial year in which the calendar year ends.}
    - {name: calendar_year, type: int, required: true, description: The year reported.}
    - {name: isin, description: The instrument.}
    - {name: name, required: true, description: Its name.}
    - {name: country, description: As in d_Investment_Master.}
    - {name: currency, description: The currency of its prices.}
    - {name: acquired_on, type: date, description: The earliest acquisition of the units held in the year; null if any is unknown.}
    - {name: initial_value, type: money, additivity: semi_additive, description: "The cost of all units held at any time in the year, each at the rate of its acquisition."}
    - {name: peak_value, type: money, additivity: non_additive, description: The highest value in rupees on any day that can be valued.}
    - {name: peak_date, type: date, description: The first day of that value.}
    - {name: closing_value, type: money, additivity: semi_additive, description: "On 31 December; null before then, or if the last price or rate is over 31 days old."}
    - {name: closing_price_date, type: date, description: The day of the last price known on 31 December.}
    - {name: gross_paid, type: money, additivity: additive, description: "Dividends, before tax."}
    - {name: gross_proceeds, type: money, additivity: additive, description: "Sales, before charges; null if units vanished from a statement."}
    - {name: days_without_value, type: int, required: true, additivity: non_additive, description: "Days held with no rate, or no price in the past week. The true peak may be on one of them."}
    - {name: uses_fallback_rate, type: boolean, required: true, description: "Whether a figure uses f_Currency_FX_Rates, for want of SBI's rate."}
    - {name: is_year_ended, type: boolean, required: true, description: False if the as-of date is before 31 December.}
