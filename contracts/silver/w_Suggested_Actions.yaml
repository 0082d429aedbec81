version: 1.0.0
dataset: w_Suggested_Actions
layer: silver
domain: market
grain: one row per split of a held share that no corporate action explains
description: Yahoo's splits that are not applied, and need a line from the user.
publication_order: 1625
inputs: [silver.w_Provider_Splits, silver.w_Corporate_Actions, silver.w_Lot_Movements]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.splits:unexplained_splits"}
primary_key: [date, isin]
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The ex-date.}
    - {name: isin, required: true, description: The instrument.}
    - {name: ticker, required: true, description: Yahoo's.}
    - {name: new, type: quantity, required: true, additivity: non_additive, description: Shares after.}
    - {name: old, type: quantity, required: true, additivity: non_additive, description: Shares before.}
quality:
  row_rules:
    - name: splits_are_confirmed
      sql: isin IS NULL
      severity: warn
      category: completeness
      description: Every split that Yahoo reports for a held share matches a known corporate action.
      message: "Yahoo shows {old} of {ticker} becoming {new} on {date}. It may be a bonus or a spin-off, which are taxed differently, so it is not applied. Add NSE's corporate actions, or the right line to a file headed date,isin,kind,new,old. For a split: {date},{isin},split,{new},{old}"
