version: 1.0.0
dataset: r_Ledger_Export
layer: bronze
domain: household
grain: one row per line of each export
description: Money Manager's spreadsheet exports.
publication_order: 109
extraction_attribute: ledger_export_raw
sync_category: ledger_export
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: account}
    - {name: category, description: "For a transfer, the other account."}
    - {name: subcategory}
    - {name: note}
    - {name: description}
    - {name: income_expense}
    - {name: main_amount, description: In the main currency.}
    - {name: main_currency, description: The header of that column.}
    - {name: amount, description: As typed.}
    - {name: currency, description: The currency that it was typed in.}
