version: 1.0.0
dataset: f_Opening_Balances
layer: silver
domain: household
grain: one row per opening balance or balance adjustment
description: "Changes of balance that are neither income, expense nor transfer."
publication_order: 1723
inputs: [silver.f_Journal]
primary_key: [entry, line]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.facts:adjustments"}
include: [source_row]
model:
  fields:
    - {name: entry_id, type: string, description: The ledger's own id for the entry.}
    - {name: date, type: date, required: true, description: The entry's day.}
    - {name: account, type: string, required: true, description: The account; see d_Asset_Subcategory.}
    - {name: is_adjustment, type: boolean, required: true, description: "False for an opening balance, and true for any other."}
    - {name: amount, type: money, required: true, additivity: additive, description: "The effect on the balance, in the base currency; debts are negative."}
    - {name: amount_local, type: money, required: true, additivity: non_additive, description: The same in the account's currency.}
    - {name: currency, type: string, required: true, description: The account's currency.}
    - {name: note, type: string, description: "The user's note, or else the bank's narration."}
    - {name: entry, description: Its entry in f_Journal.}
    - {name: line, type: int, additivity: non_additive, description: Its posting there.}
