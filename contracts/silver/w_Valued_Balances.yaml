version: 1.0.0
dataset: w_Valued_Balances
layer: silver
domain: household
grain: one row per month and account in the balances file, from its first entry
description: Each such account at each closing date.
publication_order: 1340
inputs: [silver.w_Balance_Entries, silver.w_Movements, silver.d_Income_Subcategory, silver.d_Calendar]
external_logic: {entrypoint: "pfetl_assets.finance.household.balance_entries:valued_balances"}
primary_key: [month, account]
include: [source_row]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: account, description: The account.}
    - {name: kind, required: true, description: As in w_Balance_Entries.}
    - {name: role, required: true, description: "cash, investment, loan or illiquid."}
    - {name: person, required: true, description: Whose it is.}
    - {name: is_liquid, type: boolean, required: true, description: Whether it could be spent within days of the closing date.}
    - {name: is_investable, type: boolean, required: true, description: Whether it counts towards financial independence.}
    - {name: locked_until, type: date, description: The day from which it can be withdrawn.}
    - {name: value, type: money, required: true, additivity: semi_additive, description: "The last entry with its growth, and the ledger's entries since. Debts are negative."}
    - {name: valued_on, type: date, required: true, description: The day of that entry.}
    - {name: value_age_days, type: int, required: true, additivity: non_additive, description: Days since then.}
quality:
  row_rules:
    - name: balances_are_recent
      sql: NOT is_latest OR value = 0 OR value_age_days <= 400
      severity: warn
      category: timeliness
      description: Every account in the balances file was valued in the last thirteen months.
      message: '"{account}" is valued from its balance of {valued_on}. Add a newer line, with 0 if it is closed.'
