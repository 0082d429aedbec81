version: 1.0.0
dataset: m_Attention
layer: meta
domain: meta
grain: one row per warning
description: What needs the user's attention, with the remedy. At most 100 rows for each rule.
publication_order: 9070
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:attention
model:
  fields:
    - {name: subject, type: string, required: true, description: "The table concerned, or inbox."}
    - {name: rule, type: string, required: true, description: The warning check that raised it.}
    - {name: message, type: string, required: true, description: "What is wrong, and what to do."}
