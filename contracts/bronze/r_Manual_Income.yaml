version: 1.0.0
dataset: r_Manual_Income
layer: bronze
domain: tax
grain: one row per line of each hand-kept income file
description: Income, deductions and tax paid that no other file gives.
publication_order: 141
extraction_attribute: manual_income_raw
sync_category: manual_income
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: fy}
    - {name: person}
    - {name: item}
    - {name: amount}
    - {name: payer}
    - {name: date}
    - {name: tds}
