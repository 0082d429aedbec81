version: 1.0.0
dataset: Tax_Losses_Carried
layer: gold
domain: tax
grain: one row per person, financial year, year of the loss and kind
description: The losses that each year leaves to the next, for Schedule CFL.
publication_order: 2384
inputs: [silver.f_Tax_Events, silver.f_Tax_Items, silver.d_Tax_Rules]
external_logic: {entrypoint: "pfetl_assets.finance.tax.income.tables:losses"}
primary_key: [person, fy, from_fy, kind]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The year that carries it forward.}
    - {name: from_fy, description: The year of the loss.}
    - {name: kind, description: "short, long, intraday, business or house."}
    - {name: amount, type: money, required: true, additivity: semi_additive, description: What is left of it.}
