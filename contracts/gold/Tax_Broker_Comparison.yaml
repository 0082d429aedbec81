version: 1.0.0
dataset: Tax_Broker_Comparison
layer: gold
domain: tax
grain: one row per person, financial year, account and instrument sold on days that a broker's report covers
description: Our gain beside that of the broker's capital gains report, with the likely cause of a difference. It changes no tax.
publication_order: 2395
inputs:
  - silver.w_Broker_Gains
  - bronze.r_Statements
  - silver.f_Tax_Events
  - silver.f_Investment_Realized_Events
  - silver.w_Trades
  - silver.w_Corporate_Actions
  - silver.d_Investment_Master
external_logic: {entrypoint: "pfetl_assets.finance.tax.broker_comparison:broker_comparison"}
model:
  fields:
    - {name: person, required: true, description: The taxpayer.}
    - {name: fy, required: true, description: The financial year.}
    - {name: account, required: true, description: The broker account.}
    - {name: isin, description: "The instrument, by its latest ISIN; null if the report gives only a name that is unknown."}
    - {name: name, description: Its name.}
    - {name: our_quantity, type: quantity, required: true, additivity: non_additive, description: "Units sold, by the trades."}
    - {name: broker_quantity, type: quantity, required: true, additivity: non_additive, description: "Units sold, by the report."}
    - {name: our_gain, type: money, additivity: additive, description: "Taxable before set-off and exemption, with intraday trades; null if there is no sale or a cost is unknown."}
    - {name: broker_gain, type: money, additivity: additive, description: "The report's gain for tax; null if it has no sale."}
    - {name: difference, type: money, additivity: additive, description: Ours less the broker's.}
    - {name: cause, required: true, description: "The first that fits of unknown_instrument, missing_history, different_quantity, intraday_matching, term, agrees, charges, rounding, order_of_fills, grandfathering, corporate_action, tax_rule and unexplained."}
