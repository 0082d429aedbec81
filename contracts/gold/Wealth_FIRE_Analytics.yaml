version: 1.0.0
dataset: Wealth_FIRE_Analytics
layer: gold
domain: planning
grain: one row per month
description: Targets for financial independence and a Monte Carlo forecast, from each month's own balances and the spending before it.
publication_order: 2500
inputs: [silver.w_Monthly_Flows, gold.Wealth_Asset_Breakdown, silver.d_Account, gold.Loan_Schedule]
external_logic: {entrypoint: "pfetl_assets.finance.planning.fire.tables:fire_analytics"}
primary_key: [month]
include: [forecast]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: corpus, type: money, additivity: semi_additive, description: "Cash, investments and retirement funds, less debts."}
    - {name: locked_corpus, type: money, additivity: semi_additive, description: The part of it that is not liquid.}
    - {name: target, type: money, additivity: non_additive, description: "The corpus whose withdrawal rate pays for spending, goals and the tax on withdrawals, less later income; null unless spending is positive."}
    - {name: lean_target, type: money, additivity: non_additive, description: The same for core spending alone.}
    - {name: coast_target, type: money, additivity: non_additive, description: "What would grow into the target in fire.coast_years, at the median real return."}
    - {name: monthly_instalments, type: money, additivity: non_additive, description: "Those of loans with a known rate. They are paid from the savings, until each loan ends."}
    - {name: age_at_fi, type: int, additivity: non_additive, description: The age at which half of the paths have reached the target; null without a birth date.}
    - {name: inputs_fingerprint, description: "Of the month's balances and averages; null if it is not simulated."}
    - {name: coverage, type: double, additivity: non_additive, description: Corpus over target.}
    - {name: runway_months, type: int, additivity: non_additive, description: "How long the corpus lasts with no income, on the median path; null if it outlasts the horizon."}
    - {name: runway_months_p10, type: int, additivity: non_additive, description: The same in the worst tenth of paths.}
