version: 1.0.0
dataset: r_Manual_Balances
layer: bronze
domain: household
grain: one row per line of each hand-kept balances file
description: Hand-kept values of accounts that have no statement.
publication_order: 138
extraction_attribute: manual_balances_raw
sync_category: manual_balances
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: account}
    - {name: balance}
    - {name: kind}
    - {name: rate}
    - {name: locked_until}
