version: 1.0.0
dataset: Investment_By_Holder
layer: gold
domain: investments
grain: one row per closing date, person and instrument
description: Each person's own holdings, with their value, gains and returns.
publication_order: 2105
inputs: [silver.w_Returns, silver.d_Investment_Master]
external_logic: {entrypoint: "pfetl_assets.finance.investments.returns.table:by_holder"}
primary_key: [closing_date, person, isin]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: person, description: The accounts' owner.}
    - {name: isin, description: The instrument.}
    - {name: name, required: true, description: Its name.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: Units held.}
