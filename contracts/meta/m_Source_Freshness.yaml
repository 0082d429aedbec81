version: 1.0.0
dataset: m_Source_Freshness
layer: meta
domain: meta
grain: one row per kind of ledger or statement and account
description: How far each source reaches, and which to download next.
publication_order: 9095
external_logic: {entrypoint: "pfetl_assets.warehouse.changes:source_freshness"}
model:
  fields:
    - {name: kind, required: true, description: The kind of file.}
    - {name: account, description: The account that it is about.}
    - {name: latest, type: date, required: true, description: The last day that it covers.}
    - {name: days_behind, type: int, required: true, additivity: non_additive, description: Days from then to the as-of date.}
    - {name: is_due, type: boolean, required: true, description: Whether that is over 45.}
