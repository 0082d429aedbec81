version: 1.0.0
dataset: d_Asset_Category
layer: silver
domain: household
grain: one row per account group
description: "The ledgers' groups of accounts, and one for each kind of account outside them."
publication_order: 1714
inputs: [silver.d_Account]
primary_key: [account_group]
external_logic: {entrypoint: "pfetl_assets.finance.books.accounts:groups"}
model:
  fields:
    - {name: account_group, type: string, description: The name.}
    - {name: group_type, type: string, required: true, description: "bank, savings, cash, card, debit_card, prepaid, loan, overdraft, investments, insurance or other."}
