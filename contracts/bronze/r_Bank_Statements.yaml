version: 1.0.0
dataset: r_Bank_Statements
layer: bronze
domain: household
grain: one row per line of each bank or card statement
description: Statements of every bank, under shared column names.
publication_order: 150
extraction_attribute: bank_statements_raw
sync_category: bank_statements
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: bank}
    - {name: kind, description: bank or card.}
    - {name: date, description: The transaction date.}
    - {name: narration}
    - {name: reference}
    - {name: debit}
    - {name: credit}
    - {name: amount, description: For layouts with one column; negative for a debit.}
    - {name: direction}
    - {name: balance, description: Negative when it is owed.}
