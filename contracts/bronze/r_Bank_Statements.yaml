version: 1.0.0
dataset: r_Bank_Statements
layer: bronze
domain: household
grain: one row per line of each bank or card statement
description: Statements of every bank, card, wallet and payment app, under shared column names.
publication_order: 150
extraction_attribute: bank_statements_raw
sync_category: bank_statements
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: bank}
    - {name: kind, description: "bank, card, wallet or app."}
    - {name: date, description: The transaction date.}
    - {name: narration}
    - {name: reference}
    - {name: debit}
    - {name: credit}
    - {name: amount, description: Negative for a debit.}
    - {name: direction}
    - {name: balance, description: Negative when it is owed.}
    - {name: _turn, type: long, description: "Its place in time within its file. Null if it failed, or moved no money in or out."}
