version: 1.0.0
dataset: w_Bank_Accounts
layer: silver
domain: household
grain: one row per account that has a statement
description: "Which ledger account, if any, each account with statements is."
publication_order: 1026
inputs: [silver.w_Bank_Rows, bronze.r_Statements, silver.w_Ledger_Accounts, silver.w_Ledger_Entries]
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.links:bank_accounts"}
primary_key: [account]
include: [source_row]
model:
  fields:
    - {name: account, description: The bank's name and the number's last four digits.}
    - {name: kind, required: true, description: bank or card.}
    - {name: use, required: true, description: "alone, linked to a ledger's account, or checks if it only reconciles one."}
    - {name: ledger_account, description: "The ledger account that it is linked to, or checks."}
    - {name: booked_as, description: The account that its rows are booked to; null if they only check.}
    - {name: resembles, description: "A ledger account that has some of its rows, but too few to link it."}
    - {name: holders, description: Digests of its holders' names.}
quality:
  row_rules:
    - name: statements_name_their_account
      sql: may_be IS NULL
      severity: warn
      category: integrity
      description: A statement with no account number is not left beside a numbered one of the same bank.
      message: |-
        This statement gives no account number, so it counts as {account}, apart from {may_be}. If they are one account, it may count twice. Check which account it is of, and add that to pfetl.toml, with this file's name:
        [files."THE FILE'S NAME"]
        account = "{may_be}"   # only if it is that one; else the other account, or a name of its own
