version: 1.0.0
dataset: w_Coverage
layer: silver
domain: household
grain: one row per account and unbroken period of evidence
description: The days for which each account's entries are known.
publication_order: 1028
inputs:
  - silver.w_Ledger_Accounts
  - silver.w_Ledger_Entries
  - silver.w_Opening_Balances
  - silver.w_Bank_Rows
  - silver.w_Bank_Accounts
  - bronze.r_Statements
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.coverage:coverage"}
model:
  fields:
    - {name: account, required: true, description: The account.}
    - {name: source, required: true, description: ledger or statement.}
    - {name: covered_from, type: date, required: true, description: The first day.}
    - {name: covered_to, type: date, required: true, description: The last day.}
