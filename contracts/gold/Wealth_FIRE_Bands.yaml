version: 1.0.0
dataset: Wealth_FIRE_Bands
layer: gold
domain: planning
grain: one row per year ahead of the latest month
description: Percentiles of the corpus at today's prices, if saving goes on.
publication_order: 2510
inputs: [silver.w_Monthly_Flows, gold.Wealth_Asset_Breakdown, silver.d_Account, gold.Loan_Schedule]
external_logic: {entrypoint: "pfetl_assets.finance.planning.fire.tables:fire_bands"}
primary_key: [years_ahead]
model:
  fields:
    - {name: month, type: date, required: true, description: The month that the forecast starts from.}
    - {name: years_ahead, type: int, description: 0 is now.}
    - {name: p10, type: money, additivity: non_additive, description: 10% of paths have less.}
    - {name: p25, type: money, additivity: non_additive, description: 25% of paths have less.}
    - {name: p50, type: money, additivity: non_additive, description: 50% of paths have less.}
    - {name: p75, type: money, additivity: non_additive, description: 75% of paths have less.}
    - {name: p90, type: money, additivity: non_additive, description: 90% of paths have less.}
    - {name: target, type: money, additivity: non_additive, description: "That year's target, at today's prices."}
    - {name: age, type: int, additivity: non_additive, description: Null without a birth date.}
    - {name: fi_probability, type: double, required: true, additivity: non_additive, description: The share of paths that have reached the target by then.}
