version: 1.0.0
dataset: r_Depository_Holdings
layer: bronze
domain: investments
grain: one row per holding in each demat account of each depository's CAS
description: What NSDL and CDSL say that each demat account held. Their folios are in r_CAS.
publication_order: 312
extraction_attribute: depository_holdings_raw
sync_category: depository_holdings
feeds: [w_Holdings]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: isin}
    - {name: name}
    - {name: quantity}
    - {name: price}
    - {name: value}
