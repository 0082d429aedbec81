version: 1.0.0
dataset: Forecast_Budget_Variance
layer: gold
domain: planning
grain: one row per month of the ledger
description: Budget against actual. A variance is positive when it is good news.
publication_order: 2040
inputs: [silver.w_Monthly_Flows, gold.Wealth_Asset_Breakdown]
external_logic: {entrypoint: "pfetl_assets.finance.planning.budget:budget_variance"}
primary_key: [month]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: smoothed_income, type: money, additivity: additive, description: Average cash income over the latest complete months; null until there is one.}
    - {name: core_budget, type: money, additivity: additive, description: Its core share.}
    - {name: core_actual, type: money, required: true, additivity: additive, description: Spending that is hard to give up.}
    - {name: core_variance, type: money, additivity: additive, description: Budget less actual.}
    - {name: other_budget, type: money, additivity: additive, description: Its share for other spending.}
    - {name: other_actual, type: money, required: true, additivity: additive, description: "All other spending, without non-cash expenses."}
    - {name: other_variance, type: money, additivity: additive, description: Budget less actual.}
    - {name: investment_budget, type: money, additivity: additive, description: Its share for investment.}
    - {name: investment_actual, type: money, required: true, additivity: additive, description: Net new investment.}
    - {name: investment_variance, type: money, additivity: additive, description: Actual less budget.}
    - {name: core_carried, type: money, required: true, additivity: non_additive, description: The variances of the year's earlier months. A provisional month carries only bad news.}
    - {name: other_carried, type: money, required: true, additivity: non_additive, description: The same for other spending.}
    - {name: investment_carried, type: money, required: true, additivity: non_additive, description: The same for investment.}
    - {name: emergency_fund, type: money, additivity: semi_additive, description: "Cash and deposits that are not locked, less what is owed on cards."}
    - {name: emergency_fund_target, type: money, additivity: semi_additive, description: Average spending for budget.emergency_months.}
    - {name: emergency_fund_gap, type: money, additivity: semi_additive, description: What the fund lacks; 0 if it is full.}
