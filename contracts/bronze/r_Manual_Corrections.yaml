version: 1.0.0
dataset: r_Manual_Corrections
layer: bronze
domain: household
grain: one row per line of each hand-kept corrections file
description: Hand-kept lines that each find one entry and say what it was.
publication_order: 139
extraction_attribute: manual_corrections_raw
sync_category: manual_corrections
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: amount, description: "Signed or not. A plus sign that was typed is in _original."}
    - {name: account}
    - {name: contains, description: "Part of the narration, masked as narrations are."}
    - {name: nth}
    - {name: category}
    - {name: transfer_to}
    - {name: part}
    - {name: payee}
    - {name: person}
    - {name: note}
    - {name: line_id}
    - {name: replaces}
