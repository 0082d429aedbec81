version: 1.0.0
dataset: Investment_By_ISIN
layer: gold
domain: investments
grain: one row per closing date and instrument
description: Each holding's value, gains and returns. A closed position keeps its rows, with quantity 0.
publication_order: 2100
inputs: [silver.w_Returns, silver.d_Investment_Master, silver.w_Closing_Prices]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.table:by_isin
primary_key: [closing_date, isin]
include: [investment_measures]
model:
  fields:
    - {name: closing_date, type: date, description: "A month-end, or the as-of date."}
    - {name: isin, type: string, description: The instrument.}
    - {name: name, type: string, required: true, description: Its name.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: "Units held, in all accounts."}
    - {name: price, type: price, additivity: non_additive, description: "For one unit, in its currency."}
    - {name: currency, type: string, description: The instrument's currency.}
