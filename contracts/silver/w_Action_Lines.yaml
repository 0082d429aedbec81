version: 1.0.0
dataset: w_Action_Lines
layer: silver
domain: investments
grain: one row per hand-kept corporate action
description: The user's splits, bonuses, mergers and demergers. A line repeated within ten days counts once.
publication_order: 1090
inputs: [bronze.r_Manual_Actions]
external_logic: {entrypoint: "pfetl_assets.finance.investments.actions.lines:action_lines"}
include: [source_row]
transformations:
  - filter: NOT is_repeat
model:
  fields:
    - {name: date, type: date, required: true, description: "The ex-date. Units bought before it take part."}
    - {name: isin, required: true, description: The instrument that is held.}
    - {name: kind, required: true, description: "split, bonus, merger or demerger."}
    - {name: new, type: quantity, required: true, additivity: non_additive, description: "Units that replace `old` in a split or merger, or are added to them in a bonus or demerger."}
    - {name: old, type: quantity, required: true, additivity: non_additive, description: Units held.}
    - {name: to_isin, description: "The other company in a merger or demerger, or the new ISIN after a split."}
    - {name: cost_share, type: "decimal(12,10)", additivity: non_additive, description: The part of the cost that a demerger moves to the new company.}
    - {name: source, required: true, description: Always hand_kept.}
quality:
  row_rules:
    - accepted_values: {field: kind, values: [split, bonus, merger, demerger]}
      category: validity
    - name: ratio_is_positive
      sql: COALESCE("new" > 0, TRUE) AND COALESCE("old" > 0, TRUE)
      category: validity
      message: new and old must both be above zero. A split of one share into five has new 5 and old 1.
    - regex_match: {field: to_isin, pattern: '^[^<>]+$'}
      category: validity
      message: 'to_isin "{to_isin}" is a placeholder. Put the ISIN of the shares that you received in its place.'
    - name: names_the_other_company
      sql: to_isin IS NOT NULL OR COALESCE(kind, '') NOT IN ('merger', 'demerger')
      category: completeness
      message: A {kind} needs to_isin, the ISIN of the shares that you received. It must differ from isin.
    - name: bonus_keeps_its_isin
      sql: to_isin IS NULL OR COALESCE(kind, '') <> 'bonus'
      category: validity
      message: A bonus has no to_isin. Leave it empty, or enter shares of another company as a demerger.
    - name: demerger_divides_cost
      sql: COALESCE(kind, '') <> 'demerger' OR COALESCE(cost_share > 0 AND cost_share < 1, FALSE)
      category: validity
      message: A demerger needs a cost_share between 0 and 1, such as 0.4 or 40%. It is the part of the cost that moves to the new company, which the company announces.
    - name: only_a_demerger_divides_cost
      sql: cost_share IS NULL OR COALESCE(kind, 'demerger') = 'demerger'
      category: validity
      message: A {kind} has no cost_share. Leave it empty.
    - name: demergers_leave_some_cost
      sql: leaves_cost OR COALESCE(kind, '') <> 'demerger' OR COALESCE(cost_share >= 1, TRUE)
      category: consistency
      message: The demergers of {isin} on {date} take all of its cost, or more. Their cost_share must total under 1.
    - name: lines_agree
      sql: rival IS NULL
      category: consistency
      message: This {kind} of {isin} differs from the one in {rival}. Make them agree, or remove one.
