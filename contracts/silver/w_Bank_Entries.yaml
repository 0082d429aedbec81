version: 1.0.0
dataset: w_Bank_Entries
layer: silver
domain: household
grain: one row per transaction in the statements
description: The same rows, with the running balance checked within and across files.
publication_order: 972
inputs: [silver.w_Bank_Rows, bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.banks.rows:with_gaps"}
primary_key: [sequence]
include: [source_row]
model:
  fields:
    - {name: sequence, type: long, description: "Its place in order, account by account."}
    - {name: account, required: true, description: The bank's name and the number's last four digits.}
    - {name: kind, required: true, description: bank or card.}
    - {name: date, type: date, required: true, description: The transaction date.}
    - {name: narration, description: As the bank wrote it.}
    - {name: amount, type: money, required: true, additivity: additive, description: Positive for money in.}
    - {name: balance, type: money, additivity: semi_additive, description: After it; negative when it is owed.}
    - {name: gap, type: money, required: true, additivity: additive, description: The change in balance since the row before that its amount does not explain.}
    - {name: opening, type: money, additivity: non_additive, description: The account's balance before its first row.}
    - {name: period_start, type: date, description: The first day that its file covers.}
    - {name: period_end, type: date, description: The last.}
quality:
  row_rules:
    - name: balances_follow
      sql: gap = 0
      severity: warn
      category: completeness
      description: Each balance is the one before it plus the row's amount, within a file and from one file to the next.
      message: The balance of {account} changed by {gap} between {previous_date} and {date} with no row to explain it. Add the statement for those days.
