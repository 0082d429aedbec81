version: 1.0.0
dataset: f_Income_Transactions
layer: silver
domain: household
grain: one row per posting to income
description: "Income up to the as-of date, without transfers and balance adjustments."
publication_order: 1720
inputs: [silver.f_Journal]
primary_key: [entry, line]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.facts:categorised", args: {side: income}}
include: [source_row]
model:
  fields:
    - {name: entry_id, type: string, description: The ledger's own id for the entry.}
    - {name: date, type: date, required: true, description: The entry's day.}
    - {name: account, type: string, required: true, description: The account; see d_Asset_Subcategory.}
    - {name: category, type: string, required: true, description: The category; see d_Income_Category.}
    - {name: subcategory, type: string, required: true, description: The subcategory; see d_Income_Subcategory.}
    - {name: amount, type: money, required: true, additivity: additive, description: In the base currency. Tax deducted and losses are negative.}
    - {name: amount_local, type: money, required: true, additivity: non_additive, description: The same in the account's currency.}
    - {name: currency, type: string, required: true, description: The account's currency.}
    - {name: note, type: string, description: "The user's note, or else the bank's narration."}
    - {name: entry, description: Its entry in f_Journal.}
    - {name: line, type: int, additivity: non_additive, description: Its posting there.}
