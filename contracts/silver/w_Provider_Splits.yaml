version: 1.0.0
dataset: w_Provider_Splits
layer: silver
domain: market
grain: one row per split that Yahoo reports for an instrument
description: Yahoo's splits. Those of foreign shares in a simple ratio are applied.
publication_order: 1447
inputs: [bronze.r_Yahoo_Closes, silver.d_Investment_Master]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.splits:provider_splits"}
primary_key: [date, isin]
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The ex-date.}
    - {name: isin, required: true, description: The instrument.}
    - {name: ticker, required: true, description: Yahoo's.}
    - {name: new, type: quantity, required: true, additivity: non_additive, description: Shares after.}
    - {name: old, type: quantity, required: true, additivity: non_additive, description: Shares before.}
    - {name: kind, required: true, description: Always split.}
    - {name: is_applied, type: boolean, required: true, description: False if it may be a bonus or a spin-off.}
