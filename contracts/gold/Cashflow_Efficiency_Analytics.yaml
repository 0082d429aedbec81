version: 1.0.0
dataset: Cashflow_Efficiency_Analytics
layer: gold
domain: household
grain: one row per month
description: How much is saved and invested, and how long the reserves would last. A ratio with nothing to divide by is null.
publication_order: 2035
inputs: [silver.w_Monthly_Flows, gold.Wealth_Asset_Breakdown, gold.Core_Monthly_Fact]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.cash_flow:efficiency"}
primary_key: [month]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: income, type: money, additivity: additive, description: All income.}
    - {name: savings, type: money, additivity: additive, description: Income less expense.}
    - {name: invested, type: money, additivity: additive, description: "Put into investments and retirement funds, less what came out."}
    - {name: passive_income, type: money, additivity: additive, description: "Dividends, interest, gains and rent."}
    - {name: savings_rate, type: double, additivity: non_additive, description: Savings over income.}
    - {name: investment_rate, type: double, additivity: non_additive, description: Invested over income.}
    - {name: passive_share, type: double, additivity: non_additive, description: Passive income over income.}
    - {name: emergency_fund, type: money, additivity: semi_additive, description: "Cash and deposits that are not locked, less what is owed on cards."}
    - {name: months_of_cover, type: double, additivity: non_additive, description: The emergency fund over average spending.}
    - {name: months_of_liquid_cover, type: double, additivity: non_additive, description: Liquid assets over average spending.}
    - {name: debt_ratio, type: double, additivity: non_additive, description: Liabilities over assets.}
