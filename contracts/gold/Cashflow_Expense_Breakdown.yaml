version: 1.0.0
dataset: Cashflow_Expense_Breakdown
layer: gold
domain: household
grain: one row per month and expense subcategory in use
description: Where the money went.
publication_order: 2025
inputs: [silver.f_Expense_Transactions, silver.d_Expense_Subcategory, silver.w_Monthly_Flows]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.cash_flow:expense_breakdown"}
primary_key: [month, category, subcategory]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: fy, required: true, description: The financial year.}
    - {name: category, description: The top-level name.}
    - {name: subcategory, description: Its own name.}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: amount, type: money, required: true, additivity: additive, description: Zero in a month with no entry.}
    - {name: entries, type: int, required: true, additivity: additive, description: How many entries make it up.}
    - {name: share, type: double, additivity: non_additive, description: Of the month's total.}
    - {name: trailing_average, type: money, additivity: non_additive, description: "Over the latest complete months, twelve by default."}
    - {name: year_to_date, type: money, required: true, additivity: non_additive, description: From the start of the financial year.}
    - {name: is_non_cash, type: boolean, required: true, description: Whether no spendable money moved.}
    - {name: is_core, type: boolean, required: true, description: Whether it is hard to give up.}
