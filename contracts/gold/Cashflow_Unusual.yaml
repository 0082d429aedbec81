version: 1.0.0
dataset: Cashflow_Unusual
layer: gold
domain: planning
grain: one row per payment worth a second look
description: "Likely double debits, charges far outside the household's habit, price rises and missed payments."
publication_order: 2047
inputs: [silver.f_Journal, silver.d_Account, gold.Cashflow_Recurring]
external_logic: {entrypoint: "pfetl_assets.finance.planning.unusual:unusual"}
model:
  fields:
    - {name: date, type: date, required: true, description: "The payment's day, or the day that it was due."}
    - {name: kind, required: true, description: "double_debit, large_charge, price_rise or missed_payment."}
    - {name: account, required: true, description: The account that pays.}
    - {name: payee, required: true, description: Whom it pays.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: The payment.}
    - {name: usual, type: money, additivity: non_additive, description: "The earlier price, or the largest earlier charge."}
    - {name: entry, required: true, description: "The payment in f_Journal; for a missed one, the last that was made."}
    - {name: why, required: true, description: The reason as a sentence.}
