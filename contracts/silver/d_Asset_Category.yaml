version: 1.0.0
dataset: d_Asset_Category
layer: silver
domain: household
grain: one row per account group
description: The groups in which the ledgers keep their accounts.
publication_order: 1250
inputs: [silver.w_Ledger_Accounts]
primary_key: [account_group]
external_logic:
  entrypoint: pfetl_assets.finance.household.accounts:groups
model:
  fields:
    - {name: account_group, type: string, description: The name.}
    - {name: group_type, type: string, required: true, description: "bank, savings, cash, card, debit_card, prepaid, loan, overdraft, investments, insurance or other."}
