version: 1.0.0
dataset: Tax_Reconciliation
layer: gold
domain: tax
grain: one row per person and financial year with a gain in the ledger or the lots
description: The gains entered in the ledger, against those of the lots. Both are actual gains, before tax adjustments.
publication_order: 2330
inputs: [silver.f_Tax_Events]
external_logic: {entrypoint: "pfetl_assets.finance.tax.summaries:reconciliation"}
primary_key: [person, fy]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: ledger_gain, type: money, additivity: additive, description: Under the head capital_gains; null if there is no such entry.}
    - {name: lot_gain, type: money, additivity: additive, description: From the lots; null if a cost is unknown.}
    - {name: difference, type: money, additivity: additive, description: The ledger's less the lots'.}
    - {name: status, required: true, description: "agrees (within a rupee for each sale), differs, not_in_ledger or missing_history."}
