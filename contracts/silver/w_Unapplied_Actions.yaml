version: 1.0.0
dataset: w_Unapplied_Actions
layer: silver
domain: investments
grain: one row per corporate action that is known of and not applied
description: Hand-kept actions that match no instrument, and Yahoo's splits of held shares that need a line from the user.
publication_order: 1625
inputs: [silver.w_Action_Lines, bronze.r_Yahoo_Closes, silver.w_Corporate_Actions, silver.w_Instrument_References, silver.w_Lot_Movements, silver.d_Investment_Master]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.unapplied:unapplied_actions"}
include: [source_row]
model:
  fields:
    - {name: source, required: true, description: hand_kept or yahoo.}
    - {name: date, type: date, required: true, description: The ex-date.}
    - {name: isin, required: true, description: The instrument.}
    - {name: kind, required: true, description: "split, bonus, merger or demerger."}
    - {name: ticker, description: Yahoo's.}
    - {name: new, type: quantity, required: true, additivity: non_additive, description: As in w_Corporate_Actions.}
    - {name: old, type: quantity, required: true, additivity: non_additive, description: As in w_Corporate_Actions.}
quality:
  row_rules:
    - name: actions_are_used
      sql: source <> 'hand_kept'
      severity: warn
      category: integrity
      message: No trade or statement has {isin}, so its {kind} on {date} changes nothing. Use the ISIN that your trades have, or remove the line.
    - name: splits_are_confirmed
      sql: source <> 'yahoo'
      severity: warn
      category: completeness
      description: Every split that Yahoo reports for a held share matches a known corporate action.
      message: |-
        Yahoo shows {old} of {ticker} becoming {new} on {date}. It may be a bonus or a spin-off, which are taxed differently, so it is not applied. Add NSE's corporate actions. Or see the company's notice, and add the one line that fits to a corporate actions file, under this header:
        date,isin,kind,new,old
        {lines}
        If you received another company's shares, none fits: enter a demerger.
