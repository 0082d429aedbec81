version: 1.0.0
dataset: w_Export_Rows
layer: silver
domain: household
grain: one row per entry in the exports, and one per transfer
description: Money Manager's exported entries. Repeats, and those that a backup covers, count once.
publication_order: 955
inputs: [bronze.r_Ledger_Export, bronze.r_SQLite_Assets, bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.exports:export_rows"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The day that the user chose.}
    - {name: kind, required: true, description: "income, expense, transfer, balance_raised or balance_lowered."}
    - {name: account, required: true, description: "The account; for a transfer, the one that pays."}
    - {name: other_account, description: The one that receives.}
    - {name: category, description: The category.}
    - {name: subcategory, description: Its subcategory.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: In the main currency.}
    - {name: main_currency, required: true, description: The ledger's main currency.}
    - {name: amount_typed, type: money, additivity: non_additive, description: The amount as typed.}
    - {name: typed_currency, description: The currency in which it was typed.}
    - {name: note, description: The user's note.}
transformations:
  - filter: in_scope
  - deduplicate: {on: key, sort_by: [typed, _artifact_id]}
quality:
  row_rules:
    - accepted_values: {field: kind, values: [income, expense, transfer, balance_raised, balance_lowered]}
      category: validity
      message: Income/Expense "{kind}" is not a kind of entry that pfetl knows. Export in English, or add a backup instead.
    - name: transfer_has_two_accounts
      sql: kind != 'transfer' OR other_account IS NOT NULL
      category: completeness
      message: The transfer names no other account under Category.
