version: 1.0.0
dataset: w_Unused_Actions
layer: silver
domain: investments
grain: one row per hand-kept corporate action that no instrument matches
description: Hand-kept actions for an ISIN that no trade or statement leads to. They change no holding.
publication_order: 1455
inputs: [silver.w_Action_Lines, silver.w_Corporate_Actions, silver.w_Instrument_References]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.lines:unused_lines"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The ex-date.}
    - {name: isin, required: true, description: The ISIN as it was typed.}
    - {name: kind, required: true, description: "split, bonus, merger or demerger."}
quality:
  row_rules:
    - name: actions_are_used
      sql: isin IS NULL
      severity: warn
      category: integrity
      message: No trade or statement has {isin}, so its {kind} on {date} changes nothing. Use the ISIN that your trades have, or remove the line.
