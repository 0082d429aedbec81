version: 1.0.0
dataset: Loan_Schedule
layer: gold
domain: household
grain: one row per loan with a known rate and day of payment
description: "Payments so far, and those to come if the instalment and the rate stay as they are."
publication_order: 2055
inputs: [silver.f_Journal, silver.d_Account]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.loan_schedule:loan_schedule"}
primary_key: [account, date]
model:
  fields:
    - {name: account, description: The loan.}
    - {name: date, type: date, description: The day of payment.}
    - {name: is_projected, type: boolean, required: true, description: Whether it is after the last payment that a statement shows.}
    - {name: payment, type: money, required: true, additivity: additive, description: Interest and principal.}
    - {name: interest, type: money, required: true, additivity: additive, description: A twelfth of the yearly rate on what was owed.}
    - {name: principal, type: money, required: true, additivity: additive, description: The rest.}
    - {name: owed, type: money, required: true, additivity: semi_additive, description: After the payment.}
    - {name: rate, type: double, required: true, additivity: non_additive, description: The last stated yearly rate.}
    - {name: ends_on, type: date, description: The day of the loan's last payment; null if its instalment would never repay it.}
