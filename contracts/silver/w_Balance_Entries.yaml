version: 1.0.0
dataset: w_Balance_Entries
layer: silver
domain: household
grain: one row per account and day with a stated value
description: What the balances file, or a provident fund's or pension's statement, says that each account was worth.
publication_order: 1025
inputs: [bronze.r_Manual_Balances, silver.w_Ledger_Accounts, silver.f_Retirement_Entries]
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.stated:balance_entries"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The day of the value.}
    - {name: account, required: true, description: "Spelt as in the ledger, if it is there too."}
    - {name: balance, type: money, required: true, additivity: semi_additive, description: In the base currency. A loan is a debt whatever its sign.}
    - {name: kind, description: "epf, ppf, nps, sukanya, deposit, property, loan, cash or other."}
    - {name: is_guessed, type: boolean, required: true, description: Whether the kind is guessed from the account's name or group.}
    - {name: rate, type: double, additivity: non_additive, description: "The yearly rate at which this value grows until the next, or a loan's rate of interest."}
    - {name: locked_until, type: date, description: The day from which it can be withdrawn.}
transformations:
  - filter: in_scope
  - deduplicate: {on: [date, account], on_conflict: fail, compare: [balance, rate]}
quality:
  row_rules:
    - accepted_values: {field: kind, values: [epf, ppf, nps, sukanya, deposit, property, loan, cash, other]}
      category: validity
    - range: {field: rate, min: -0.9, max: 0.9}
      category: validity
      message: rate "{rate}" is not a fraction. Write 8.25% or 0.0825.
    - range: {field: date, min: 1950-01-01}
      category: validity
      message: The date {date} is too long ago to be meant. Correct the year.
