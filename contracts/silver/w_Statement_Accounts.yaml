version: 1.0.0
dataset: w_Statement_Accounts
layer: silver
domain: household
grain: one row per account that statements stand for or send money to
description: Those accounts, as a ledger's.
publication_order: 978
inputs: [silver.w_Statement_Entries, silver.w_Bank_Accounts, silver.w_Orders, silver.w_Holdings, bronze.r_Manual_Balances]
external_logic: {entrypoint: "pfetl_assets.finance.banks.ledger:statement_accounts"}
primary_key: [account]
include: [source_row]
model:
  fields:
    - {name: account, description: The name.}
    - {name: account_group, required: true, description: "Banks, Cards or Transfers."}
    - {name: group_type, required: true, description: As in w_Ledger_Accounts.}
    - {name: currency, required: true, description: Always INR.}
    - {name: status, required: true, description: Always live.}
    - {name: is_in_totals, type: boolean, required: true, description: False where other files give the value of what was sent.}
quality:
  row_rules:
    - name: deposits_are_valued
      sql: NOT is_unvalued
      severity: warn
      category: completeness
      description: Money sent to deposits leaves net worth, so a balances file should give what they are worth.
      message: Your statements send money to deposits, PPF or NPS, which net worth leaves out. Give their values in the balances file.
