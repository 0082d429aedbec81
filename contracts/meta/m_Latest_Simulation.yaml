version: 1.0.0
dataset: m_Latest_Simulation
layer: meta
domain: meta
grain: one row, or none if no month could be simulated
description: What the published forecast was made from. The control plane keeps the same for every run.
publication_order: 9080
inputs: [gold.Wealth_FIRE_Analytics]
external_logic: {entrypoint: "pfetl_assets.warehouse.meta:latest_simulation"}
model:
  fields:
    - {name: seed, type: long, required: true, description: Of the random draws.}
    - {name: paths, type: int, required: true, description: Paths drawn.}
    - {name: months, type: int, required: true, description: The horizon.}
    - {name: month_ends, type: int, required: true, description: Months that have a forecast.}
    - {name: input_fingerprint, required: true, description: "Of each month's corpus, spending and savings."}
    - {name: model_fingerprint, required: true, description: Of the simulator's code and its other settings.}
    - {name: result_fingerprint, required: true, description: Of each month's forecast.}
