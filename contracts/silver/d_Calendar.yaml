version: 1.0.0
dataset: d_Calendar
layer: silver
domain: household
grain: one row per day
description: Every day from the month of the earliest evidence to the as-of date.
publication_order: 1210
inputs: [silver.w_Cash_Rows, silver.w_Coverage, silver.w_Orders, silver.w_Holdings, silver.w_Balance_Entries, silver.f_Derivative_Trades, silver.f_Broker_Cash, silver.f_Retirement_Entries]
primary_key: [date]
external_logic:
  entrypoint: pfetl_assets.finance.calendar:calendar
model:
  fields:
    - {name: date, type: date, description: The day.}
    - {name: month, type: date, required: true, description: The month's first day.}
    - {name: year, type: int, required: true, description: The calendar year.}
    - {name: fy, type: string, required: true, description: "The financial year, April to March, as in 2024-25."}
    - {name: fy_quarter, type: int, required: true, description: "1 for April to June, up to 4."}
    - {name: fy_month, type: int, required: true, description: "1 for April, up to 12."}
    - {name: weekday, type: int, required: true, description: "1 for Monday, up to 7."}
    - {name: is_closing_date, type: boolean, required: true, description: True on each month's last day and on the as-of date.}
