version: 1.0.0
dataset: Core_By_Person
layer: gold
domain: household
grain: one row per month and person
description: "Each person's income, spending and net worth. They add up to Core_Monthly_Fact."
publication_order: 2015
inputs: [gold.Core_Monthly_Fact, gold.Wealth_By_Person, gold.Cashflow_By_Person]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.by_person:monthly_by_person"}
primary_key: [month, person]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: fy, required: true, description: The financial year.}
    - {name: person, description: Whose figures they are.}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: income, type: money, additivity: additive, description: Null before a ledger or statement begins.}
    - {name: expense, type: money, additivity: additive, description: Less refunds.}
    - {name: savings, type: money, additivity: additive, description: Income less expense.}
    - {name: net_worth_book, type: money, additivity: semi_additive, description: With holdings at cost.}
    - {name: net_worth_market, type: money, additivity: semi_additive, description: With holdings at market value; null if one has no price.}
    - {name: assets, type: money, additivity: semi_additive, description: "What is owned, at market value."}
    - {name: liabilities, type: money, additivity: semi_additive, description: "What is owed, as a positive amount."}
    - {name: liquid_assets, type: money, additivity: semi_additive, description: The assets in cash and investment accounts.}
    - {name: foreign_exposure, type: money, additivity: semi_additive, description: Foreign-currency balances and foreign holdings.}
