version: 1.0.0
dataset: r_SQLite_Currency
layer: bronze
domain: household
grain: one row per currency in the newest backup of each ledger
description: Money Manager's currencies.
publication_order: 106
extraction_attribute: currency
sync_category: sqlite_source
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: uid, description: "The main currency and this one, as in INR_USD."}
    - {name: name}
    - {name: iso}
    - {name: main_iso}
    - {name: symbol}
    - {name: rate, description: Units of the main currency for one of this; the latest rate only.}
    - {name: is_main_currency}
    - {name: decimal_point}
    - {name: is_del, description: "1 if deleted."}
    - {name: modify_date}
    - {name: id}
