version: 1.0.0
dataset: w_Movements
layer: silver
domain: household
grain: "one row per entry, transfer leg or opening balance"
description: "Everything that moves an account's balance, in the base currency."
publication_order: 1200
inputs: [silver.w_Ledger_Entries, silver.w_Opening_Balances, silver.d_Currency, silver.f_Currency_FX_Rates]
primary_key: [_artifact_id, _source_row, part]
external_logic:
  entrypoint: pfetl_assets.finance.household.movements:movements
include: [source_row]
model:
  fields:
    - {name: entry_id, type: string, description: The ledger's own id for the entry.}
    - {name: part, type: int, description: Tells apart the entries that one statement row makes.}
    - {name: date, type: date, required: true, description: The day that the user chose.}
    - {name: kind, type: string, required: true, description: "opening_balance, or a kind of w_Ledger_Entries."}
    - {name: account, type: string, required: true, description: The account; see d_Asset_Subcategory.}
    - {name: other_account, type: string, description: The other account of a transfer.}
    - {name: transfer_id, type: string, description: Shared by the two legs of a transfer.}
    - {name: category, type: string, description: The category of income or an expense.}
    - {name: subcategory, type: string, description: Its subcategory.}
    - {name: amount, type: money, additivity: non_additive, description: In the base currency; the kind gives the direction.}
    - {name: amount_local, type: money, required: true, additivity: non_additive, description: The same in the account's currency.}
    - {name: currency, type: string, required: true, description: The account's currency.}
    - {name: note, type: string, description: The user's note.}
quality:
  row_rules:
    - name: has_exchange_rate
      not_null: amount
      severity: block
      category: completeness
      message: >-
        The ledger is in {main_currency}, and no rate to {base_currency} is known on or before {date}. Add a
        price file named {main_currency}{base_currency}=X.csv, or set base_currency = "{main_currency}".
