version: 1.0.0
dataset: w_Bank_Rows
layer: silver
domain: household
grain: one row per transaction in the statements
description: Statements' rows in order. Repeats from overlapping downloads count once.
publication_order: 970
inputs: [bronze.r_Bank_Statements, bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.statements:bank_rows"}
include: [source_row]
model:
  fields:
    - {name: account, required: true, description: The bank's name and the number's last four digits.}
    - {name: kind, required: true, description: "bank, card, wallet or app."}
    - {name: date, type: date, required: true, description: The transaction date.}
    - {name: narration, description: As the bank wrote it.}
    - {name: amount, type: money, required: true, additivity: additive, description: Positive for money in.}
    - {name: balance, type: money, additivity: semi_additive, description: After it; negative when it is owed.}
    - {name: _balance, type: money, additivity: semi_additive, description: "The same, or else worked out from what its file says that it opens or closes with."}
    - {name: _reference, description: The bank's reference or cheque number.}
transformations:
  - filter: in_scope
  - deduplicate: {on: key, sort_by: [rows_that_day, file_to, _artifact_id]}
