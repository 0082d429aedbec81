version: 1.0.0
dataset: w_Broker_Accounts
layer: silver
domain: household
grain: one row per broker account and instrument
description: "Which account each holding is on in the books, and why."
publication_order: 1705
inputs:
  - silver.w_Lot_Movements
  - silver.d_Investment_Master
  - silver.w_Orders
  - silver.w_Holdings
  - silver.w_Ledger_Accounts
  - silver.w_Ledger_Entries
  - silver.w_Opening_Balances
  - silver.w_Bank_Accounts
  - silver.w_Balance_Entries
  - bronze.r_Statements
  - bronze.r_Manual_Trades
  - silver.f_Investment_Dividends
external_logic: {entrypoint: "pfetl_assets.finance.books.brokers:broker_accounts"}
primary_key: [account, isin]
model:
  fields:
    - {name: account, description: The broker account.}
    - {name: isin, description: The instrument.}
    - {name: institution, description: "The platform, if its files or its name tell."}
    - {name: person, required: true, description: The account's owner.}
    - {name: currency, description: The instrument's currency.}
    - {name: is_listed, type: boolean, required: true, description: Whether it trades on an exchange.}
    - {name: booked_as, required: true, description: Its own account in the books.}
    - {name: ledger_account, description: The ledger account that carries it at cost instead.}
    - {name: in_ledger_from, type: date, description: The day from which that does.}
    - {name: rule, required: true, description: "Which rule applied and why, as a sentence."}
