version: 1.0.0
dataset: r_CAS
layer: bronze
domain: investments
grain: one row per opening balance, transaction and closing balance of each scheme in each CAS
description: CAMS and KFintech consolidated account statements, without holders' names or addresses.
publication_order: 178
extraction_attribute: cas_raw
sync_category: cas
materialization: {strategy: append}
include: [bronze_provenance]
model:
  fields:
    - {name: folio}
    - {name: isin}
    - {name: scheme}
    - {name: type}
    - {name: date}
    - {name: units}
    - {name: amount}
    - {name: nav}
    - {name: nav_date}
    - {name: balance}
    - {name: gift_folio}
    - {name: description}
