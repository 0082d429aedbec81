version: 1.0.0
dataset: w_Statements
layer: silver
domain: investments
grain: one row per day and account with a holdings statement
description: The holdings statements that lots are reconciled with, empty ones included.
publication_order: 1535
inputs:
  - bronze.r_Statements
  - silver.w_Statement_Holdings
  - silver.d_Currency
  - silver.f_Currency_FX_Rates
external_logic:
  entrypoint: pfetl_assets.finance.investments.evidence.statements:statements
primary_key: [date, account]
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The day that it is as on.}
    - {name: account, type: string, description: The broker account.}
    - {name: kind, type: string, required: true, description: The kind of file.}
    - {name: stated_value, type: money, additivity: semi_additive, description: "Its own total of market value, in rupees."}
    - {name: is_partial, type: boolean, required: true, description: "Whether its rows miss its own totals, so that it says nothing of a holding that it lacks."}
    - {name: fx_rate, type: price, additivity: non_additive, description: Base units for one rupee on that day.}
quality:
  row_rules:
    - name: rupee_rate_is_known
      not_null: fx_rate
      severity: block
      category: completeness
      description: A statement in rupees can be put into the base currency.
      message: No rate from INR to the base currency is known on {date}. Add its daily history from Yahoo Finance, or set base_currency = "INR".
