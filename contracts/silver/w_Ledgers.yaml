version: 1.0.0
dataset: w_Ledgers
layer: silver
domain: household
grain: one row per ledger
description: "The ledgers in force, each by its newest backup, and each spreadsheet export."
publication_order: 950
inputs: [bronze.r_SQLite_InOutcome, bronze.r_SQLite_Assets, bronze.r_SQLite_Currency, bronze.r_Column_Master, bronze.r_Ledger_Export]
primary_key: [_artifact_id]
external_logic:
  entrypoint: pfetl_assets.finance.books.evidence.money_manager:ledgers
model:
  fields:
    - {name: _artifact_id, type: string, description: The backup's content hash; see meta.m_File_Registry.}
    - {name: position, type: int, required: true, description: "1 for the ledger with the earliest entry, 2 for the next."}
    - {name: main_currency, type: string, required: true, description: The currency in which the ledger keeps its totals.}
