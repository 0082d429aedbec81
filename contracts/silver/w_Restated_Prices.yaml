version: 1.0.0
dataset: w_Restated_Prices
layer: silver
domain: market
grain: one row per corporate action's day and instrument that has no price on it
description: The last price before a corporate action, restated for the units after it.
publication_order: 1550
inputs: [silver.w_Corporate_Actions, silver.f_Investment_Market_Data]
primary_key: [date, isin]
external_logic: {entrypoint: "pfetl_assets.finance.investments.restated_prices:restated_prices"}
model:
  fields:
    - {name: date, type: date, description: The day of the action.}
    - {name: isin, description: The instrument.}
    - {name: price, type: price, required: true, additivity: non_additive, description: For one new unit.}
    - {name: price_date, type: date, required: true, description: The day of the price that it was worked out from.}
