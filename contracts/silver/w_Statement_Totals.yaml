version: 1.0.0
dataset: w_Statement_Totals
layer: silver
domain: investments
grain: one row per holdings statement that states its total
description: Each statement's own total, against its holdings at pfetl's quantities and prices.
publication_order: 1560
inputs: [silver.w_Statements, silver.w_Statement_Holdings, silver.f_Investment_Market_Data, silver.w_Restated_Prices]
primary_key: [date, account]
external_logic: {entrypoint: "pfetl_assets.finance.investments.reconciliation:statement_totals"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The day that the statement is as on.}
    - {name: account, description: The broker account.}
    - {name: stated_value, type: money, required: true, additivity: semi_additive, description: "Its own total, in rupees."}
    - {name: market_value, type: money, required: true, additivity: semi_additive, description: "Ours, in rupees."}
    - {name: difference, type: money, required: true, additivity: semi_additive, description: Ours less its own.}
quality:
  row_rules:
    - name: value_is_on_the_statements_scale
      sql: gap IS NULL OR gap < 0.5
      severity: block
      category: accuracy
      description: Our market value is within a factor of two of the statement's own total, as it would not be with a misread number.
      message: The holdings of {account} on {date} come to {market_value}, and the statement's own total is {stated_value}. Download the statement again, or correct the price file or the decimal_mark setting that misreads it.
    - name: value_agrees_with_statement
      sql: gap IS NULL OR gap < 0.02 OR abs(difference) <= 1 OR gap >= 0.5  # the rule above tells of those
      severity: warn
      category: accuracy
      description: Our market value is within 2% of the statement's own total.
      message: The holdings of {account} on {date} come to {market_value}, and the statement's own total is {stated_value}. Check that day's prices in f_Investment_Market_Data.
