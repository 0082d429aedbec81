version: 1.0.0
dataset: w_Ledger_Accounts
layer: silver
domain: household
grain: one row per account of each ledger
description: "The ledgers' accounts, under names that are unique in the household."
publication_order: 1005
inputs:
  - silver.w_Export_Rows
  - silver.w_Ledgers
  - bronze.r_SQLite_Assets
  - bronze.r_SQLite_AssetGroup
  - bronze.r_SQLite_Currency
  - bronze.r_SQLite_InOutcome
  - bronze.r_Column_Master
primary_key: [account]
external_logic:
  entrypoint: pfetl_assets.finance.books.evidence.ledgers:accounts
include: [source_row]
model:
  fields:
    - {name: account, type: string, description: "The name; a repeated one gets a number, as in Cash (2)."}
    - {name: uid, type: string, description: The ledger's own id for the account.}
    - {name: account_group, type: string, required: true, description: The group's name.}
    - {name: group_type, type: string, required: true, description: "bank, savings, cash, card, debit_card, prepaid, loan, overdraft, investments, insurance or other."}
    - {name: kind, required: true, description: As in d_Account.}
    - {name: currency, type: string, required: true, description: The currency in which the account keeps its balance.}
    - {name: status, type: string, required: true, description: "live, hidden, deleted, or unknown if entries name it and the ledger does not list it."}
    - {name: is_in_totals, type: boolean, required: true, description: "False if the user left it out of the ledger's totals, and so of net worth."}
    - {name: closed_on, type: date, description: "For a deleted or unknown account, the day of its last entry, from which it is outside net worth."}
quality:
  row_rules:
    - name: account_is_listed
      sql: status <> 'unknown'
      severity: warn
      category: integrity
      message: >-
        Entries up to {closed_on} are in an account that the ledger does not list (uid "{uid}"). They count
        under "{account}", whose balance is outside today's net worth. Move them to an account in the app.
  dataset_rules:
    - {name: one_account_per_uid, unique: [_artifact_id, uid]}
