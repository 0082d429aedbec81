version: 1.0.0
dataset: r_EPF
layer: bronze
domain: household
grain: one row per entry and share in each EPF passbook
description: The provident fund's passbooks.
publication_order: 314
extraction_attribute: epf_raw
sync_category: epf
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
