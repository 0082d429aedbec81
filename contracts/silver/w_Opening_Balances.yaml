version: 1.0.0
dataset: w_Opening_Balances
layer: silver
domain: household
grain: one row per hand-kept opening balance
description: "The opening balances file, placed in the ledgers' accounts."
publication_order: 1020
inputs: [bronze.r_Opening_Balances, silver.w_Ledgers, silver.w_Ledger_Accounts, silver.w_Ledger_Entries]
primary_key: [_artifact_id, _source_row]
external_logic:
  entrypoint: pfetl_assets.finance.books.evidence.opening_balances:placed
include: [source_row]
model:
  fields:
    - {name: entry_id, type: string, description: The row's own id.}
    - {name: date, type: date, required: true, description: The day on which the balance stood.}
    - {name: reference, type: string, required: true, description: "The account's uid or name, as the file gives it."}
    - {name: account, type: string, description: The account; null if there is no ledger.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: In the ledger's main currency; debts are negative.}
    - {name: main_currency, type: string, description: The ledger's main currency.}
    - {name: amount_local, type: money, additivity: non_additive, description: "The same in the account's currency, if that is another."}
    - {name: currency, type: string, description: The account's currency.}
    - {name: note, type: string, description: The user's note.}
transformations:
  - filter: in_scope
quality:
  row_rules:
    - name: names_one_account
      sql: account IS NOT NULL OR NOT has_ledger
      category: integrity
      message: >-
        ZASSETUID "{reference}" is the uid of no account, or of one in each of two ledgers. Write the
        account's name there instead.
    - range: {field: date, min: 1950-01-01}
      category: validity
      message: The date {date} is too long ago to be meant. Correct the year.
    - name: amount_in_account_currency
      sql: amount_local IS NOT NULL OR currency = main_currency OR account IS NULL
      category: completeness
      message: ZAMOUNTACCOUNT is empty. Give the balance of "{account}" in {currency}.
    - name: has_a_ledger
      sql: has_ledger
      severity: warn
      category: integrity
      message: This opening balance is not counted, because there is no ledger. Add its backup to the inbox.
