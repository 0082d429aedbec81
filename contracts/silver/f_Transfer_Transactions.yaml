version: 1.0.0
dataset: f_Transfer_Transactions
layer: silver
domain: household
grain: one row per transfer
description: Money moved between the household's own accounts.
publication_order: 1722
inputs: [silver.f_Journal]
primary_key: [entry, line]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.facts:transfers"}
include: [source_row]
model:
  fields:
    - {name: entry_id, type: string, description: The ledger's own id for the entry.}
    - {name: date, type: date, required: true, description: The entry's day.}
    - {name: from_account, type: string, description: The account that the money left.}
    - {name: to_account, type: string, description: The account that it reached.}
    - {name: amount, type: money, required: true, additivity: additive, description: In the base currency.}
    - {name: amount_local, type: money, additivity: non_additive, description: "What left, in that account's currency; null if that leg is missing."}
    - {name: currency, type: string, description: The currency of amount_local.}
    - {name: amount_local_received, type: money, additivity: non_additive, description: "What arrived, in that account's currency; null if that leg is missing."}
    - {name: currency_received, type: string, description: The currency of amount_local_received.}
    - {name: is_paired, type: boolean, required: true, description: False if the ledger holds one leg only.}
    - {name: note, type: string, description: "The user's note, or else the bank's narration."}
    - {name: entry, description: Its entry in f_Journal.}
    - {name: line, type: int, additivity: non_additive, description: Its posting there.}
quality:
  row_rules:
    - name: has_both_legs
      sql: is_paired
      severity: warn
      category: consistency
      message: >-
        The transfer of {amount} on {date} from "{from_account}" to "{to_account}" is recorded only in
        "{recorded_in}", so it changes net worth. Delete it in the app and enter it again.
