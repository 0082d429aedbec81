version: 1.0.0
dataset: r_SQLite_ZCategory
layer: bronze
domain: household
grain: one row per category in the newest backup of each ledger
description: Money Manager's categories and subcategories, deleted ones included.
publication_order: 100
extraction_attribute: zcategory
sync_category: sqlite_source
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: uid}
    - {name: name}
    - {name: type, description: "0 income, 1 expense."}
    - {name: status, description: "0 top level, 2 subcategory."}
    - {name: p_uid, description: "The parent's uid; 0 or empty at top level."}
    - {name: c_is_del, description: "1 if deleted."}
    - {name: c_utime, description: "Last change, in Unix milliseconds."}
    - {name: id}
    - {name: orderseq}
