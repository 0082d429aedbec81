version: 1.0.0
dataset: w_Statement_Entries
layer: silver
domain: household
grain: one row per entry that statements make
description: Statements as a ledger's entries, for the accounts that no ledger covers.
publication_order: 976
inputs: [silver.w_Bank_Entries, silver.w_Bank_Accounts, bronze.r_SQLite_Assets, bronze.r_Ledger_Export]
external_logic: {entrypoint: "pfetl_assets.finance.banks.ledger:statement_entries"}
primary_key: [_artifact_id, _source_row, part]
include: [source_row]
model:
  fields:
    - {name: part, type: int, description: Tells apart the entries that one statement row makes.}
    - {name: date, type: date, required: true, description: The transaction date.}
    - {name: kind, required: true, description: As in w_Ledger_Entries.}
    - {name: account, required: true, description: The account.}
    - {name: other_account, description: The other account of a transfer.}
    - {name: transfer_id, description: Shared by the two legs of a transfer.}
    - {name: category, description: From the narration.}
    - {name: subcategory, description: From the narration.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: The kind gives the direction.}
    - {name: currency, required: true, description: Always INR.}
    - {name: main_currency, required: true, description: Always INR.}
    - {name: note, description: The narration.}
