version: 1.0.0
dataset: Wealth_Asset_Breakdown
layer: gold
domain: household
grain: one row per month and account
description: "Each account's flows, balance and market value. A month's market values add up to its market net worth."
publication_order: 2000
inputs:
  - silver.f_Journal
  - silver.d_Account
  - silver.d_Calendar
  - silver.d_Currency
  - silver.w_Positions
  - silver.w_Broker_Accounts
  - silver.w_Balance_Entries
primary_key: [month, account]
external_logic:
  entrypoint: pfetl_assets.finance.books.marts.wealth:asset_breakdown
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: account, type: string, description: See d_Account.}
    - {name: source, type: string, required: true, description: "holdings, for a broker account outside the ledger; balances, for one that the balances file values; or ledger, for any other."}
    - {name: account_group, type: string, description: See d_Asset_Category.}
    - {name: role, type: string, required: true, description: "cash, card, investment, loan or illiquid."}
    - {name: is_liquid, type: boolean, required: true, description: "Whether it can be spent within days, as cash and investments can."}
    - {name: is_investable, type: boolean, required: true, description: "Whether it counts towards financial independence, as debts and retirement funds do and property does not."}
    - {name: person, type: string, required: true, description: "Its owner with the largest share. Wealth_By_Person has each one's."}
    - {name: is_in_net_worth, type: boolean, required: true, description: "False for an account that is left out of totals, or deleted and past its last entry."}
    - {name: opening_balance, type: money, additivity: semi_additive, description: The previous month's closing balance.}
    - {name: income, type: money, additivity: additive, description: Income received in the account.}
    - {name: expense, type: money, additivity: additive, description: Expenses paid from it.}
    - {name: transfers_in, type: money, additivity: additive, description: Transfers that reached it.}
    - {name: transfers_out, type: money, additivity: additive, description: Transfers that left it.}
    - {name: adjustments, type: money, additivity: additive, description: Opening balances and balance adjustments.}
    - {name: gains, type: money, additivity: additive, description: "Gains on sales, and the growth of a stated value."}
    - {name: revaluation, type: money, additivity: additive, description: The change that exchange rates made.}
    - {name: closing_balance, type: money, additivity: semi_additive, description: "The sum of its postings, with holdings at cost. Debts are negative."}
    - {name: closing_balance_local, type: money, additivity: non_additive, description: "The same, in the account's currency."}
    - {name: currency, type: string, required: true, description: The account's currency.}
    - {name: market_value, type: money, additivity: semi_additive, description: "What the row adds to market net worth; 0 if it is outside it, null if a holding has no price."}
    - {name: holdings_value, type: money, additivity: semi_additive, description: The market value of the shares and funds that are booked to it.}
    - {name: unrealized_gain, type: money, additivity: semi_additive, description: What prices add to the cost of the holdings on it; null if one has no price.}
    - {name: unrealized_currency_gain, type: money, additivity: semi_additive, description: The part of that which is from exchange rates.}
    - {name: foreign_exposure, type: money, additivity: semi_additive, description: "Its balance in a foreign currency, and the value of its foreign holdings."}
    - {name: valued_on, type: date, description: "The day of the balances file's entry, or of the oldest price, behind the value."}
    - {name: value_age_days, type: int, additivity: non_additive, description: Days from then to the closing date.}
