version: 1.0.0
dataset: r_SQLite_AssetGroup
layer: bronze
domain: household
grain: one row per account group in the newest backup of each ledger
description: Money Manager's account groups, deleted ones included.
publication_order: 102
extraction_attribute: assetgroup
sync_category: sqlite_source
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: uid}
    - {name: acc_group_name}
    - {name: type, description: "1 accounts, 2 card, 3 debit card, 4 savings, 5 loan, 6 prepaid, 7 others, 8 investments, 9 overdrafts, 10 insurance, 11 cash, 0 user-made."}
    - {name: is_del, description: "1 if deleted."}
    - {name: usetime, description: "Last change, in Unix milliseconds."}
    - {name: device_id}
    - {name: orderseq}
