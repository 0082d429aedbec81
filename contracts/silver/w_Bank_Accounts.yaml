version: 1.0.0
dataset: w_Bank_Accounts
layer: silver
domain: household
grain: one row per account that has a statement
description: Whether an account's statements are its ledger, or a check on one.
publication_order: 974
inputs: [silver.w_Bank_Entries, bronze.r_Statements, silver.w_Ledgers]
external_logic: {entrypoint: "pfetl_assets.finance.banks.accounts:bank_accounts"}
primary_key: [account]
include: [source_row]
model:
  fields:
    - {name: account, description: The bank's name and the number's last four digits.}
    - {name: kind, required: true, description: bank or card.}
    - {name: use, required: true, description: "ledger, reconciles, or unplaced if the settings must say which."}
    - {name: ledger_account, description: The ledger account that it reconciles.}
quality:
  row_rules:
    - name: statements_name_their_account
      sql: may_be IS NULL
      severity: warn
      category: integrity
      description: A statement with no account number is not left beside a numbered one of the same bank.
      message: |-
        This statement gives no account number, so it counts as {account}, apart from {may_be}. If they are one account, it may count twice. Add to pfetl.toml, with this file's name:
        [files."THE FILE'S NAME"]
        account = "{may_be}"   # or a name of its own
    - name: statements_are_placed
      sql: '"use" != ''unplaced'''
      severity: warn
      category: completeness
      description: Beside a ledger, the settings say which account each statement is of.
      message: |-
        The statements of {account} are not counted, since the ledger may have the same entries. Add to pfetl.toml:
        [banks.accounts."{account}"]
        ledger_account = "ITS NAME IN THE LEDGER"   # or false, if the ledger does not have it
