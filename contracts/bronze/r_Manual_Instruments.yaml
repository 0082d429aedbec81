version: 1.0.0
dataset: r_Manual_Instruments
layer: bronze
domain: investments
grain: one row per line of each hand-kept instruments file
description: Hand-kept facts about instruments. They override what is inferred.
publication_order: 130
extraction_attribute: manual_instruments_raw
sync_category: manual_instruments
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: isin}
    - {name: name}
    - {name: tax_type}
    - {name: ticker}
    - {name: currency}
    - {name: fmv_2018, description: "The price on 31 January 2018, for grandfathering."}
    - {name: asset_class}
    - {name: sector}
    - {name: industry}
    - {name: country}
    - {name: benchmark}
