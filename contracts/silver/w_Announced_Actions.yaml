version: 1.0.0
dataset: w_Announced_Actions
layer: silver
domain: investments
grain: one row per event that NSE announced for one of the user's shares
description: NSE's splits, bonuses and reorganisations, read from its wording. Those without terms are not applied.
publication_order: 1445
inputs: [bronze.r_NSE_Actions, silver.w_Action_Lines, silver.w_Orders, silver.w_Holdings, silver.w_Instrument_References, silver.d_Investment_Master]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.announced:announced_actions"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The ex-date.}
    - {name: isin, required: true, description: One of the share's ISINs.}
    - {name: symbol, required: true, description: NSE's symbol on the day of the download.}
    - {name: kind, required: true, description: "split, bonus, merger or demerger; a guess where there are no terms."}
    - {name: new, type: quantity, additivity: non_additive, description: "As in w_Corporate_Actions; null if NSE gives no terms, or two."}
    - {name: old, type: quantity, additivity: non_additive, description: As in w_Corporate_Actions.}
    - {name: purpose, required: true, description: NSE's wording.}
quality:
  row_rules:
    - name: terms_are_known
      sql: NOT COALESCE(needs_a_line, FALSE)
      severity: warn
      category: completeness
      message: |-
        NSE lists "{purpose}" for {symbol} on {date} without clear terms, so it is not applied. Complete this line from the company's notice and add it to a corporate actions file in the inbox, under this header:
        date,isin,kind,new,old,to_isin,cost_share
        {date},{isin},{kind},<new>,<old>,{blanks}
        new is the shares that you received for every old that you held; in a bonus, only the added ones. The kind is a guess, so check it too.
        If it did not change your holding, enter a split with new 1 and old 1.
