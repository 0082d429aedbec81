version: 1.0.0
dataset: d_Account
layer: silver
domain: household
grain: one row per account
description: "Every account of the books, with what is known of it. A ledger's unused accounts are here too."
publication_order: 1712
inputs:
  - silver.f_Journal
  - silver.w_Ledger_Accounts
  - silver.w_Bank_Accounts
  - silver.w_Balance_Entries
  - silver.w_Broker_Accounts
  - silver.w_Coverage
  - silver.d_Currency
  - bronze.r_Manual_Balances
  - bronze.r_Statements
external_logic: {entrypoint: "pfetl_assets.finance.books.accounts:accounts"}
primary_key: [account]
include: [source_row]
model:
  fields:
    - {name: account, description: "Its name, which for a statement's is the bank's and the last four digits."}
    - {name: side, required: true, description: "asset, liability, income, expense or equity. Gains are equity, so that the income side is income."}
    - {name: kind, required: true, description: "bank, cash, transit, deposit, ppf, epf, nps, sukanya, property, broker, holdings, investment, other, card, loan, income, expense, opening, adjustment, gain or currency."}
    - {name: role, description: "cash, card, investment, loan or illiquid. This and most that follow are for assets and debts only."}
    - {name: account_group, description: "The ledger's group, or one for its kind."}
    - {name: group_type, description: As in d_Asset_Category.}
    - {name: currency, required: true, description: The currency in which it keeps its balance.}
    - {name: person, description: Its owner with the largest share.}
    - {name: owners, description: "All its owners, with their shares; see d_Account_Owner."}
    - {name: listed_as, description: The name under which the settings give those owners; null if they do not.}
    - {name: is_liquid, type: boolean, description: "Whether it can be spent within days, when it is not locked."}
    - {name: locked_until, type: date, description: The day from which it can be withdrawn.}
    - {name: is_investable, type: boolean, description: Whether it counts towards financial independence.}
    - {name: asset_class, description: "cash, debt, hybrid or real_estate; null if it depends on what is held."}
    - {name: rate, type: double, additivity: non_additive, description: Its last stated rate of interest or growth.}
    - {name: evidence, description: "statement, ledger, stated, or inferred from other accounts' rows."}
    - {name: evidence_until, type: date, description: The last day of that evidence.}
    - {name: first_entry_on, type: date, description: The day of its first posting that is not zero; null if it is unused.}
    - {name: status, required: true, description: "live, hidden, deleted, or unknown if entries name it and the ledger does not list it."}
    - {name: is_in_totals, type: boolean, required: true, description: "False if the user left it out of the ledger's totals, and so of net worth."}
    - {name: closed_on, type: date, description: "For a deleted or unknown account, the day of its last entry, from which it is outside net worth."}
