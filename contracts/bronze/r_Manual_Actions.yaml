version: 1.0.0
dataset: r_Manual_Actions
layer: bronze
domain: investments
grain: one row per line of each hand-kept corporate actions file
description: Hand-kept splits, bonuses, mergers and demergers.
publication_order: 136
extraction_attribute: manual_actions_raw
sync_category: manual_actions
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date, description: "The ex-date."}
    - {name: isin}
    - {name: kind, description: "split, bonus, merger or demerger, in any case."}
    - {name: new}
    - {name: old}
    - {name: to_isin}
    - {name: cost_share, description: "A fraction, even if it was typed as a percentage."}
