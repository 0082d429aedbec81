version: 1.0.0
dataset: Wealth_FIRE_Goals
layer: gold
domain: planning
grain: one row per goal in the settings that is still to be paid
description: Each goal's cost, and the chance that the money is there.
publication_order: 2520
inputs: [silver.w_Monthly_Flows, gold.Wealth_Asset_Breakdown, silver.d_Account, gold.Loan_Schedule]
external_logic: {entrypoint: "pfetl_assets.finance.planning.fire.tables:fire_goals"}
primary_key: [goal]
model:
  fields:
    - {name: month, type: date, required: true, description: The month that the forecast starts from.}
    - {name: goal, description: Its name.}
    - {name: first_due, type: date, required: true, description: Its first payment.}
    - {name: last_due, type: date, required: true, description: Its last.}
    - {name: cost, type: money, required: true, additivity: additive, description: "The payments still to come, at today's prices."}
    - {name: probability, type: double, additivity: non_additive, description: "The share of paths with free money for each payment, after earlier goals; null beyond the horizon."}
