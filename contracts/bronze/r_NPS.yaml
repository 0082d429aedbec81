version: 1.0.0
dataset: r_NPS
layer: bronze
domain: household
grain: one row per value, contribution and change in a scheme's units in each NPS statement
description: The National Pension System's statements, and what a depository's CAS says of it.
publication_order: 313
extraction_attribute: nps_raw
sync_category: nps
feeds: [f_Retirement_Entries]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: kind}
    - {name: part}
    - {name: description}
    - {name: amount}
    - {name: units}
    - {name: nav}
    - {name: paid_from}
