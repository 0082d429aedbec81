version: 1.0.0
dataset: w_Cash_Rows
layer: silver
domain: household
grain: one row per statement row, ledger entry, transfer leg or opening balance
description: "What the journal is to book, in the base currency. An event that a ledger and a statement both have is one row."
publication_order: 1200
inputs:
  - silver.w_Ledger_Entries
  - silver.w_Opening_Balances
  - silver.w_Bank_Rows
  - silver.w_Bank_Accounts
  - silver.w_Coverage
  - silver.d_Currency
  - silver.f_Currency_FX_Rates
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.rows:cash_rows"}
include: [source_row]
model:
  fields:
    - {name: entry, required: true, description: As in f_Journal.}
    - {name: date, type: date, required: true, description: "The bank's day, or else the ledger's."}
    - {name: source, required: true, description: statement or ledger.}
    - {name: account, required: true, description: The account.}
    - {name: amount, type: money, additivity: additive, description: In the base currency; positive for money in.}
    - {name: amount_local, type: money, required: true, additivity: non_additive, description: The same in the account's currency.}
    - {name: currency, required: true, description: The account's currency.}
    - {name: narration, description: "The bank's narration, or else the ledger's note."}
    - {name: retold, description: "A payment app's narration of it."}
    - {name: note, description: The ledger's note on a statement's row.}
    - {name: entry_id, description: The ledger's own id for the entry.}
    - {name: kind, description: "What the ledger says that it is, or unmatched; null if that is for the classifier."}
    - {name: category, description: The ledger's category.}
    - {name: subcategory, description: Its subcategory.}
    - {name: other_account, description: The other account of a ledger's transfer.}
    - {name: transfer, description: Shared by the two legs of a ledger's transfer.}
    - {name: sequence, type: long, additivity: non_additive, description: A statement row's place in its account's order.}
    - {name: balance, type: money, additivity: semi_additive, description: The statement's balance after it.}
    - {name: reference, description: The bank's reference.}
quality:
  row_rules:
    - name: has_exchange_rate
      not_null: amount
      severity: block
      category: completeness
      message: >-
        The entry is in {main_currency}, and no rate to {base_currency} is known on or before {date}. Add a
        price file named {main_currency}{base_currency}=X.csv, or set base_currency = "{main_currency}".
