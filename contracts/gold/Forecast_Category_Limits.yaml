version: 1.0.0
dataset: Forecast_Category_Limits
layer: gold
domain: planning
grain: one row per month and limit in the settings
description: Spending against each category limit. Limits may overlap.
publication_order: 2045
inputs: [gold.Cashflow_Expense_Breakdown, silver.d_Expense_Subcategory, silver.w_Ledger_Categories, silver.w_Monthly_Flows]
external_logic: {entrypoint: "pfetl_assets.finance.planning.budget:category_limits"}
primary_key: [month, name]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: name, description: "The category or subcategory, as the settings spell it."}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: per, required: true, description: "The limit's period: month, quarter or year, counted from April."}
    - {name: period_start, type: date, required: true, description: That period's first day.}
    - {name: budget, type: money, required: true, additivity: non_additive, description: The limit for the period.}
    - {name: actual, type: money, required: true, additivity: non_additive, description: What was spent in the month.}
    - {name: spent, type: money, required: true, additivity: non_additive, description: What was spent in the period so far.}
    - {name: variance, type: money, required: true, additivity: non_additive, description: The limit less that.}
    - {name: carried, type: money, required: true, additivity: non_additive, description: "What the year's earlier periods left over or, if negative, overspent."}
    - {name: remaining, type: money, required: true, additivity: non_additive, description: The variance with what was carried.}
