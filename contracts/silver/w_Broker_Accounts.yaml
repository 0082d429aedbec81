version: 1.0.0
dataset: w_Broker_Accounts
layer: silver
domain: household
grain: one row per broker account that has held something
description: "How each broker account's holdings enter net worth, and why."
publication_order: 1710
inputs:
  - silver.w_Positions
  - silver.d_Asset_Subcategory
  - silver.w_Orders
  - bronze.r_Statements
  - bronze.r_Manual_Trades
primary_key: [account]
external_logic:
  entrypoint: pfetl_assets.finance.household.brokers:broker_accounts
model:
  fields:
    - {name: account, type: string, description: The broker account.}
    - {name: ledger_account, type: string, description: "The ledger account that stands for it; null if none does, or any of several might."}
    - {name: is_in_ledger, type: boolean, required: true, description: "Whether the ledger carries the holdings at cost, so that only their gain is added."}
    - {name: in_ledger_from, type: date, description: "The day from which it does. Before it, the whole value is added."}
    - {name: rule, type: string, required: true, description: "Which rule applied and why, as a sentence."}
