version: 1.0.0
dataset: r_MF_ISIN_Mapping
layer: bronze
domain: investments
grain: one row per fund name
description: Hand-kept ISINs for funds that statements give only by name.
publication_order: 120
extraction_attribute: stg_mf_isin_mapping
sync_category: mf_isin
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: instrument_name, description: The scheme name as the statement spells it.}
    - {name: isin}
