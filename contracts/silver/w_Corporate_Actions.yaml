version: 1.0.0
dataset: w_Corporate_Actions
layer: silver
domain: investments
grain: one row per corporate action and ISIN that it touches
description: Every split, bonus, merger and demerger of the user's instruments, once. A split that changes the ISIN also has a row for the new one. Dates may be after the as-of date.
publication_order: 1450
inputs: [silver.w_Action_Lines, silver.w_Announced_Actions, bronze.r_Yahoo_Closes, silver.w_Orders, silver.w_Holdings, silver.w_Instrument_References, silver.d_Investment_Master]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.combined:corporate_actions"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: "The ex-date. Units bought before it take part."}
    - {name: isin, required: true, description: The instrument that is held.}
    - {name: kind, required: true, description: "split, bonus, merger or demerger."}
    - {name: new, type: quantity, required: true, additivity: non_additive, description: "Units that replace `old` in a split or merger, or are added to them in a bonus or demerger."}
    - {name: old, type: quantity, required: true, additivity: non_additive, description: Units held.}
    - {name: to_isin, description: "The other company in a merger or demerger, or the new ISIN after a split."}
    - {name: cost_share, type: "decimal(12,10)", additivity: non_additive, description: The part of the cost that a demerger moves to the new company.}
    - {name: source, required: true, description: "hand_kept, nse or yahoo."}
quality:
  row_rules:
    - {references: {field: to_isin, table: silver.d_Investment_Master, column: isin}, category: integrity}
    - name: action_keeps_the_currency
      sql: to_isin IS NULL OR isin_currency = to_isin_currency
      category: consistency
      message: "{isin} is in {isin_currency} and {to_isin} in {to_isin_currency}, so the cost cannot carry over. Remove this line, and enter a sale and a purchase in the account that held it."
