version: 1.0.0
dataset: m_Changes
layer: meta
domain: meta
grain: one row per past month or tax year and figure that differs from the last publication
description: What this run changed in periods that had already ended.
publication_order: 9090
inputs: [gold.Core_Monthly_Fact, gold.Tax_Year_Summary]
external_logic: {entrypoint: "pfetl_assets.warehouse.changes:changes"}
model:
  fields:
    - {name: period, required: true, description: "A month, as in 2025-03, or a financial year."}
    - {name: person, description: "For a tax year, whose it is."}
    - {name: measure, required: true, description: The column that changed.}
    - {name: was, type: money, additivity: non_additive, description: As last published; null if the period is new.}
    - {name: is_now, type: money, additivity: non_additive, description: As now published; null if the period has gone.}
