version: 1.0.0
dataset: w_Ledger_Entries
layer: silver
domain: household
grain: "one row per live entry, and two per transfer"
description: "The ledgers' entries up to the as-of date, typed and named, in each ledger's own currencies."
publication_order: 1015
inputs:
  - silver.w_Export_Rows
  - bronze.r_SQLite_InOutcome
  - bronze.r_SQLite_Currency
  - bronze.r_Column_Master
  - silver.w_Ledgers
  - silver.w_Ledger_Accounts
  - silver.w_Ledger_Categories
primary_key: [_artifact_id, _source_row, part]
external_logic:
  entrypoint: pfetl_assets.finance.books.evidence.ledgers:entries
include: [source_row]
model:
  fields:
    - {name: entry_id, type: string, description: The ledger's own id for the entry.}
    - {name: part, type: int, description: Tells apart the legs of an exported transfer.}
    - {name: date, type: date, required: true, description: The day that the user chose.}
    - {name: kind, type: string, required: true, description: "income, expense, transfer_out, transfer_in, balance_raised or balance_lowered."}
    - {name: account, type: string, required: true, description: The account; see d_Asset_Subcategory.}
    - {name: other_account, type: string, description: The other account of a transfer.}
    - {name: transfer_id, type: string, description: Shared by the two legs of a transfer.}
    - {name: category, type: string, description: The category of income or an expense.}
    - {name: subcategory, type: string, description: Its subcategory.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: In the ledger's main currency; the kind gives the direction.}
    - {name: main_currency, type: string, required: true, description: The ledger's main currency.}
    - {name: amount_local, type: money, additivity: non_additive, description: "The same in the account's currency, if that is another."}
    - {name: currency, type: string, required: true, description: The account's currency.}
    - {name: amount_typed, type: money, additivity: non_additive, description: "The amount as typed, if that was not in the main currency."}
    - {name: typed_currency, type: string, description: The currency in which it was typed.}
    - {name: note, type: string, description: The user's note.}
transformations:
  - filter: in_scope
quality:
  row_rules:
    - accepted_values:
        field: kind
        values: [income, expense, transfer_out, transfer_in, balance_raised, balance_lowered]
      category: validity
      message: DO_TYPE "{kind}" is not a kind of entry that pfetl knows. Enter it again in the app.
    - range: {field: date, min: 1950-01-01}
      category: validity
      message: The date {date} is too long ago to be meant. Correct the year.
    - name: amount_in_account_currency
      sql: amount_local IS NOT NULL OR currency = main_currency
      category: completeness
      message: The entry has no amount in {currency}, the currency of "{account}". Enter it again in the app.
