version: 1.0.0
dataset: Loan_Prepayment
layer: gold
domain: planning
grain: one row per loan with a known end, and amount that could be prepaid
description: "What a prepayment saves, against investing it, by the day that the loan would have ended."
publication_order: 2490
inputs: [gold.Loan_Schedule]
external_logic: {entrypoint: "pfetl_assets.finance.planning.prepayment:loan_prepayment"}
primary_key: [account, amount]
model:
  fields:
    - {name: account, description: The loan.}
    - {name: amount, type: money, additivity: non_additive, description: "One instalment, 1, 5 or 10 lakh, or all that is owed."}
    - {name: rate, type: double, required: true, additivity: non_additive, description: The loan's yearly rate.}
    - {name: interest_saved, type: money, required: true, additivity: non_additive, description: If the instalment stays as it is.}
    - {name: months_saved, type: int, required: true, additivity: non_additive, description: How much sooner the loan ends.}
    - {name: debt_return, type: double, required: true, additivity: non_additive, description: "fire.debt_return, after tax at tax.slab_rate."}
    - {name: ahead_of_debt, type: money, required: true, additivity: non_additive, description: "What prepaying gains over investing at that return; negative if investing wins."}
    - {name: equity_return, type: double, required: true, additivity: non_additive, description: "fire.equity_return, after fire.withdrawal_tax."}
    - {name: ahead_of_equity, type: money, required: true, additivity: non_additive, description: The same at that return.}
