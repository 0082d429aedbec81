version: 1.0.0
dataset: f_Investment_Reconciliation_Events
layer: silver
domain: investments
grain: one row per statement, account and instrument whose quantity differs
description: Each difference between the lots and a broker's statement that rounding and unsettled orders do not explain.
publication_order: 1630
inputs: [silver.w_Lot_Movements, silver.w_Statement_Holdings, silver.d_Investment_Master]
primary_key: [date, account, isin]
external_logic: {entrypoint: "pfetl_assets.finance.investments.reconciliation:reconciliation_events"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The day that the statement is as on.}
    - {name: account, description: The broker account.}
    - {name: isin, description: The instrument.}
    - {name: kind, required: true, description: surplus or missing_units.}
    - {name: lot_quantity, type: quantity, required: true, additivity: non_additive, description: What the lots held.}
    - {name: stated_quantity, type: quantity, required: true, additivity: non_additive, description: What the statement shows.}
    - {name: difference, type: quantity, required: true, additivity: non_additive, description: The statement less the lots.}
    - {name: action, required: true, description: What was done.}
    - {name: probable_cause, description: "The split or bonus that a simple ratio suggests, or a fraction paid in cash. It is never applied."}
    - {name: remedy, required: true, description: What to add to the inbox.}
quality:
  row_rules:
    - name: lots_agree_with_statements
      sql: difference = 0
      severity: warn
      category: consistency
      description: The known trades and corporate actions add up to what each statement shows.
      message: "The statement of {date} shows {stated_quantity} units of {name}, and the known history gives {lot_quantity}. {action} {remedy}"
