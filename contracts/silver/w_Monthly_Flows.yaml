version: 1.0.0
dataset: w_Monthly_Flows
layer: silver
domain: household
grain: one row per month
description: Income and spending by trait, with their averages over the latest complete months. Null before a ledger begins.
publication_order: 1910
inputs:
  - silver.f_Journal
  - silver.d_Account
  - silver.d_Income_Subcategory
  - silver.d_Expense_Subcategory
  - silver.w_Coverage
  - silver.d_Calendar
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.monthly_flows:monthly_flows"}
primary_key: [month]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: fy, required: true, description: The financial year.}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: waiting_for, description: Those accounts.}
    - {name: income, type: money, additivity: additive, description: All income.}
    - {name: cash_income, type: money, additivity: additive, description: Without non-cash income.}
    - {name: earnings, type: money, additivity: additive, description: "Without dividends, interest and gains."}
    - {name: passive_income, type: money, additivity: additive, description: "Dividends, interest, gains and rent."}
    - {name: expense, type: money, additivity: additive, description: All expenses.}
    - {name: spending, type: money, additivity: additive, description: Without non-cash expenses.}
    - {name: core_spending, type: money, additivity: additive, description: The part of it that is hard to give up.}
    - {name: invested, type: money, additivity: additive, description: Net new investment.}
    - {name: months_averaged, type: int, additivity: non_additive, description: How many complete months the averages cover.}
    - {name: average_cash_income, type: money, additivity: non_additive, description: For a month.}
    - {name: average_earnings, type: money, additivity: non_additive, description: For a month.}
    - {name: average_spending, type: money, additivity: non_additive, description: For a month.}
    - {name: average_living, type: money, additivity: non_additive, description: Spending without loans' interest and instalments.}
    - {name: average_core_living, type: money, additivity: non_additive, description: The part of it that is hard to give up.}
    - {name: average_instalments, type: money, additivity: non_additive, description: Instalments of loans whose balance is unknown.}
