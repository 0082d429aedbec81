version: 1.0.0
dataset: Wealth_FIRE_Scenarios
layer: gold
domain: planning
grain: one row per scenario
description: What saving more, spending less or a lower return would change, on the same random draws.
publication_order: 2530
inputs: [silver.w_Monthly_Flows, gold.Wealth_Asset_Breakdown, silver.d_Account, gold.Loan_Schedule]
external_logic: {entrypoint: "pfetl_assets.finance.planning.fire.tables:fire_scenarios"}
primary_key: [scenario]
include: [forecast]
model:
  fields:
    - {name: month, type: date, required: true, description: The month that the forecast starts from.}
    - {name: scenario, description: "base, save_more, spend_less or lower_return."}
    - {name: description, required: true, description: "The change, in words."}
    - {name: months_sooner, type: int, additivity: non_additive, description: "Than the base, on the median path."}
