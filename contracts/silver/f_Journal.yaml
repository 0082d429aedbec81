version: 1.0.0
dataset: f_Journal
layer: silver
domain: household
grain: one row per posting
description: "The books. Every balance, income, expense and net worth is a sum over these, with prices added for market value."
publication_order: 1710
inputs:
  - silver.w_Cash_Rows
  - silver.w_Corrections
  - silver.w_Balance_Entries
  - silver.w_Ledger_Accounts
  - silver.w_Ledger_Categories
  - silver.w_Bank_Accounts
  - silver.w_Coverage
  - silver.w_Broker_Accounts
  - silver.w_Lot_Movements
  - silver.w_Trades
  - silver.w_Statements
  - silver.f_Investment_Dividends
  - silver.f_Currency_FX_Rates
  - silver.d_Currency
  - silver.d_Calendar
  - bronze.r_Statements
  - silver.f_Retirement_Entries
  - silver.f_Broker_Cash
  - silver.f_Derivative_Lots
external_logic: {entrypoint: "pfetl_assets.finance.books.journal:journal"}
primary_key: [entry, line]
include: [source_row]
model:
  fields:
    - {name: entry, description: "The entry, whose postings add up to zero. It stays the same across rebuilds and overlapping downloads."}
    - {name: line, type: int, additivity: non_additive, description: The posting's place in its entry.}
    - {name: date, type: date, required: true, description: The entry's day.}
    - {name: account, required: true, description: See d_Account.}
    - {name: account_kind, required: true, description: The account's kind.}
    - {name: amount, type: money, required: true, additivity: additive, description: "In the base currency. Debits are positive, and holdings are at cost."}
    - {name: amount_local, type: money, additivity: non_additive, description: "The same in the currency of the account, of the row or of the instrument."}
    - {name: currency, required: true, description: That currency.}
    - {name: other_account, required: true, description: "The account at the other end. For money in transit, where it is going or came from."}
    - {name: flow, required: true, description: "What the amount is to an asset or a debt; one of income, expense, transfer_in, transfer_out, opening, adjustment, gain and currency."}
    - {name: category, description: "On a posting to income or expense, as in Food / Groceries."}
    - {name: top_category, description: Its first level.}
    - {name: subcategory, description: "Its second level, or the first again."}
    - {name: payee, description: "The other party, from the narration or a correction."}
    - {name: channel, description: "How it was paid, such as UPI or NEFT."}
    - {name: narration, description: "The bank's narration, or the ledger's note."}
    - {name: note, description: "A correction's note, or the ledger's on a statement's row."}
    - {name: person, description: "Whose it is, if a correction says. Otherwise it is the account's owners'."}
    - {name: isin, description: "The instrument of a trade, a gain or a dividend."}
    - {name: quantity, type: quantity, additivity: non_additive, description: The units that enter or leave the holdings.}
    - {name: loan, description: The loan that an instalment's interest is on.}
    - {name: transfer, description: Shared by the two legs of a transfer that both accounts record.}
    - {name: rule, required: true, description: "What decided it; one of correction, ledger, rule, match, wording, unexplained, statement, stated, trade, rate and outside."}
    - {name: reason, required: true, description: The same as a sentence.}
    - {name: question, description: "The kind of doubt, if it is a guess; see Review_Queue."}
    - {name: source, required: true, description: "The kind of evidence; one of statement, ledger, trades, scheme, balances and rates."}
    - {name: entry_id, description: The ledger's own id for the entry.}
    - {name: file, description: The source file's path in the inbox.}
quality:
  row_rules:
    - name: entries_balance
      sql: imbalance = 0
      severity: block
      category: consistency
      description: Each entry's postings add up to zero.
      message: The postings of entry {entry} on {date} add up to {imbalance}. This is a fault in pfetl, so please report it.
