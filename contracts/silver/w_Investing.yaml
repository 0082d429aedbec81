version: 1.0.0
dataset: w_Investing
layer: silver
domain: household
grain: one row per day on which money went into or came out of investments
description: Net new investment.
publication_order: 1900
inputs:
  - silver.w_Movements
  - silver.d_Asset_Subcategory
  - silver.d_Income_Subcategory
  - silver.w_Trades
  - silver.w_Broker_Accounts
external_logic: {entrypoint: "pfetl_assets.finance.household.monthly_flows:investing"}
primary_key: [date]
model:
  fields:
    - {name: date, type: date, description: The day.}
    - {name: amount, type: money, required: true, additivity: additive, description: "Put in, less taken out."}
