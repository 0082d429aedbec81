version: 1.0.0
dataset: Bank_Reconciliation
layer: gold
domain: household
grain: one row per month and statement account that a ledger covers
description: The ledger's balance against the bank's, at each month's last statement row.
publication_order: 2050
inputs: [silver.w_Bank_Rows, silver.w_Bank_Accounts, silver.w_Ledger_Entries, silver.w_Opening_Balances]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.reconciliation:bank_reconciliation"}
primary_key: [month, account]
include: [source_row]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: account, description: The statements' account.}
    - {name: ledger_account, required: true, description: The ledger's.}
    - {name: date, type: date, required: true, description: The day of the month's last statement row.}
    - {name: statement_balance, type: money, additivity: semi_additive, description: The bank's; null if its statements give none.}
    - {name: ledger_balance, type: money, additivity: semi_additive, description: The ledger's at the end of that day; null before its first entry.}
    - {name: difference, type: money, additivity: semi_additive, description: The ledger's less the bank's.}
    - {name: unmatched_rows, type: int, required: true, additivity: additive, description: Statement rows with no ledger entry of their amount within four days.}
quality:
  row_rules:
    - name: ledger_agrees_with_bank
      sql: '"use" = ''linked'' OR NOT is_latest OR difference IS NULL OR difference = 0'
      severity: warn
      category: accuracy
      description: A ledger account that statements only check has the balance of the latest.
      message: On {date} the ledger has {ledger_balance} in "{ledger_account}", and the bank {statement_balance}. gold.Bank_Reconciliation shows the month in which they parted.
