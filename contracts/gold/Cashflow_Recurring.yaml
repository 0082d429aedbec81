version: 1.0.0
dataset: Cashflow_Recurring
layer: gold
domain: planning
grain: one row per series of payments to one payee from one account
description: "Subscriptions, instalments, premiums, bills and regular investing."
publication_order: 2046
inputs: [silver.f_Journal, silver.d_Account]
external_logic: {entrypoint: "pfetl_assets.finance.planning.recurring:recurring"}
primary_key: [entry, account]
model:
  fields:
    - {name: payee, required: true, description: "Whom it pays; for an instalment, the loan."}
    - {name: account, description: The account that pays.}
    - {name: kind, required: true, description: "subscription, instalment, premium, bill, investment or other."}
    - {name: category, description: That of the last payment.}
    - {name: rhythm, required: true, description: "weekly, monthly, quarterly, half-yearly or yearly."}
    - {name: status, required: true, description: "active; missed, if the account's evidence is well past the next day; or ended."}
    - {name: amount, type: money, required: true, additivity: non_additive, description: The last payment.}
    - {name: is_fixed, type: boolean, required: true, description: "Whether it has a price, and is no bill that varies."}
    - {name: yearly_cost, type: money, required: true, additivity: additive, description: "At the latest price or, if it varies, the last year's average."}
    - {name: payments, type: int, required: true, additivity: additive, description: How many were made.}
    - {name: skipped, type: int, required: true, additivity: additive, description: How many were left out between the first and the last.}
    - {name: first_paid, type: date, required: true, description: The first payment's day.}
    - {name: last_paid, type: date, required: true, description: The last's.}
    - {name: next_due, type: date, description: Null once it has ended.}
    - {name: earlier_amount, type: money, additivity: non_additive, description: The price before its last change.}
    - {name: changed_on, type: date, description: The first payment at the present price.}
    - {name: entry, description: The last payment in f_Journal.}
