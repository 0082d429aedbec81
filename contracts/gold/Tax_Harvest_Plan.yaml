version: 1.0.0
dataset: Tax_Harvest_Plan
layer: gold
domain: tax
grain: one row per person and step of the plan
description: What to sell on the as-of date, to book losses that lower this year's tax and to use the section 112A exemption. An estimate, before charges.
publication_order: 2400
inputs:
  - silver.f_Investment_Analytics_Lot
  - silver.w_Lot_Movements
  - silver.w_Closing_Prices
  - silver.w_Values_2018
  - silver.w_Folio_Balances
  - silver.d_Investment_Master
  - silver.f_Tax_Events
  - silver.d_Tax_Rules
  - gold.Tax_Year_Summary
  - silver.f_Tax_Items
external_logic: {entrypoint: "pfetl_assets.finance.planning.harvest:harvest_plan"}
primary_key: [person, step]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: step, type: int, description: "From 1. Each step's tax assumes the earlier ones."}
    - {name: fy, required: true, description: The financial year of the as-of date.}
    - {name: purpose, required: true, description: "book_loss or use_exemption; or keep_losses, which sells nothing and says why the exemption is left unused."}
    - {name: account, description: The broker account to sell from.}
    - {name: isin, description: The instrument.}
    - {name: name, description: Its name.}
    - {name: quantity, type: quantity, additivity: non_additive, description: "Units to sell, oldest first: whole if listed, else to three decimals."}
    - {name: value, type: money, additivity: additive, description: At the last price and rate known.}
    - {name: price_date, type: date, description: The day of that price.}
    - {name: taxable_gain, type: money, additivity: additive, description: "Before set-off and exemption. Negative for a loss."}
    - {name: tax_change, type: money, required: true, additivity: additive, description: "What the step does to this year's whole tax, as in Tax_Computation. Never positive."}
    - {name: tax_saved, type: money, required: true, additivity: additive, description: "With cess: this year for a loss; in a later year, at the long-term rate, for the exemption."}
    - {name: warnings, description: What to know before selling.}
