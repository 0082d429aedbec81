version: 1.0.0
dataset: Tax_Schedule_FA_Accounts
layer: gold
domain: tax
grain: one row per calendar year and account with a foreign custodian
description: Table A2 of Schedule FA, in rupees at SBI's TT buying rate of each figure's own day. Null is unknown.
publication_order: 2365
inputs:
  - silver.w_Lot_Movements
  - silver.f_Investment_Dividends
  - silver.f_Broker_Cash
  - silver.f_Investment_Market_Data
  - silver.w_Restated_Prices
  - silver.d_Investment_Master
  - silver.d_Currency
  - silver.f_TT_Buying_Rates
  - silver.f_Currency_FX_Rates
external_logic: {entrypoint: "pfetl_assets.finance.tax.schedules.foreign_accounts:custodial_accounts"}
primary_key: [fy, account]
model:
  fields:
    - {name: person, required: true, description: The holder.}
    - {name: fy, description: The financial year in which the calendar year ends.}
    - {name: calendar_year, type: int, required: true, description: The year reported.}
    - {name: account, description: The broker account.}
    - {name: first_seen, type: date, required: true, description: The day of its first row in any file. It was opened by then.}
    - {name: peak_balance, type: money, additivity: non_additive, description: The highest value at the end of any day that can be valued.}
    - {name: peak_date, type: date, description: The first day of that value.}
    - {name: closing_balance, type: money, additivity: semi_additive, description: On 31 December.}
    - {name: dividends, type: money, additivity: additive, description: Before tax.}
    - {name: interest, type: money, additivity: additive, description: Before tax.}
    - {name: proceeds, type: money, additivity: additive, description: "Sales, before charges."}
    - {name: includes_cash, type: boolean, required: true, description: "Whether a statement gave the account's cash. If not, the balances are of its shares alone."}
    - {name: days_without_value, type: int, required: true, additivity: non_additive, description: Days with no recent price or rate. The true peak may be on one of them.}
    - {name: is_year_ended, type: boolean, required: true, description: False if the as-of date is before 31 December.}
