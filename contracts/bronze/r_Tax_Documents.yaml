version: 1.0.0
dataset: r_Tax_Documents
layer: bronze
domain: tax
grain: one row per line of each AIS, Form 26AS and Form 16
description: What the department and employers state. No PAN, name, address or birth date is kept.
publication_order: 330
extraction_attribute: tax_documents_raw
sync_category: tax_documents
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: source}
    - {name: document}
    - {name: fy}
    - {name: issued_on}
    - {name: code}
    - {name: item}
    - {name: payer}
    - {name: tan}
    - {name: date}
    - {name: isin}
    - {name: amount}
    - {name: tds}
