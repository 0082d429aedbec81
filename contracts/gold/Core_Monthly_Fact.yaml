version: 1.0.0
dataset: Core_Monthly_Fact
layer: gold
domain: household
grain: one row per month
description: "The household's income, spending and net worth, for every month up to the as-of date."
publication_order: 2010
inputs: [gold.Wealth_Asset_Breakdown, silver.f_Journal, silver.d_Macro_Parameters, silver.w_Monthly_Flows]
primary_key: [month]
external_logic:
  entrypoint: pfetl_assets.finance.books.marts.wealth:monthly_fact
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: fy, type: string, required: true, description: "The financial year, as in 2024-25."}
    - {name: income, type: money, additivity: additive, description: "All income, without gains on investments; null before a ledger or statement begins."}
    - {name: expense, type: money, additivity: additive, description: "All expenses, less refunds; null before a ledger or statement begins."}
    - {name: savings, type: money, additivity: additive, description: Income less expense.}
    - {name: net_worth_book, type: money, additivity: semi_additive, description: "The accounts' balances, with holdings at cost."}
    - {name: net_worth_market, type: money, additivity: semi_additive, description: The same with holdings at market value; null if one has no price.}
    - {name: net_worth_real, type: money, additivity: semi_additive, description: Market net worth at the first month's prices.}
    - {name: is_inflation_assumed, type: boolean, required: true, description: Whether fire.inflation stands in for a year that the macro parameters file lacks.}
    - {name: assets, type: money, additivity: semi_additive, description: "What is owned, at market value."}
    - {name: liabilities, type: money, additivity: semi_additive, description: "What is owed, as a positive amount."}
    - {name: liquid_assets, type: money, additivity: semi_additive, description: The assets in cash and investment accounts.}
    - {name: foreign_exposure, type: money, additivity: semi_additive, description: "Foreign-currency balances and foreign holdings, at market value."}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: waiting_for, type: string, description: "Those accounts, and loans that need a rate."}
