version: 1.0.0
dataset: Wealth_By_Person
layer: gold
domain: household
grain: one row per month, person and account
description: "Each person's share of each account. The shares add up to Wealth_Asset_Breakdown."
publication_order: 2013
inputs: [gold.Wealth_Asset_Breakdown, silver.d_Account_Owner]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.by_person:wealth_by_person"}
primary_key: [month, person, account]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: person, description: An owner.}
    - {name: account, description: See d_Account.}
    - {name: role, required: true, description: "cash, card, investment, loan or illiquid."}
    - {name: is_liquid, type: boolean, required: true, description: Whether it can be spent within days.}
    - {name: is_in_net_worth, type: boolean, required: true, description: As in Wealth_Asset_Breakdown.}
    - {name: closing_balance, type: money, additivity: semi_additive, description: Their share of the balance. Debts are negative.}
    - {name: market_value, type: money, additivity: semi_additive, description: Their share of what it adds to market net worth.}
    - {name: foreign_exposure, type: money, additivity: semi_additive, description: Their share of what is in foreign currency or foreign holdings.}
