version: 1.0.0
dataset: r_SQLite_Assets
layer: bronze
domain: household
grain: one row per account in the newest backup of each ledger
description: Money Manager's accounts, deleted ones included.
publication_order: 104
extraction_attribute: assets
sync_category: sqlite_source
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: uid}
    - {name: nic_name, description: "The account's name."}
    - {name: group_uid}
    - {name: currency_uid}
    - {name: zdata, description: "Empty or 0 live, 1 or 2 deleted, 3 hidden."}
    - {name: zdata1}
    - {name: zdata2, description: "1 if left out of the app's totals."}
    - {name: is_trans_expense, description: "1 if transfers to it count as spending."}
    - {name: card_day_fin}
    - {name: card_day_pay}
    - {name: card_asset_uid}
    - {name: a_utime, description: "Last change, in Unix milliseconds."}
    - {name: id}
    - {name: orderseq}
