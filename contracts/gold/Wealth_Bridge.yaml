version: 1.0.0
dataset: Wealth_Bridge
layer: gold
domain: household
grain: one row per month
description: "How last month's net worth became this month's. No term is a remainder."
publication_order: 2012
inputs: [silver.f_Journal, gold.Wealth_Asset_Breakdown, gold.Core_Monthly_Fact]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.wealth:bridge"}
primary_key: [month]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: opening, type: money, additivity: semi_additive, description: Last month's net worth at market value.}
    - {name: income, type: money, required: true, additivity: additive, description: The income in the journal.}
    - {name: expense, type: money, required: true, additivity: additive, description: "The expenses in it, less refunds."}
    - {name: investment_gain, type: money, additivity: additive, description: "Realized and unrealized gains, and the growth of stated values; null if a holding has no price."}
    - {name: currency_gain, type: money, required: true, additivity: additive, description: What exchange rates added.}
    - {name: adjustments, type: money, required: true, additivity: additive, description: "Opening balances, first stated values, and money that came from or went outside these books."}
    - {name: closing, type: money, additivity: semi_additive, description: Net worth at market value.}
quality:
  row_rules:
    - name: bridge_closes
      sql: unexplained IS NULL OR unexplained = 0
      severity: block
      category: consistency
      description: Opening net worth, plus income, less expense, plus gains and adjustments, is the closing net worth.
      message: The change in net worth in {month} differs from its causes by {unexplained}. This is a fault in pfetl, so please report it.
