version: 1.0.0
dataset: m_Table_Row_Counts
layer: meta
domain: meta
grain: one row per Bronze, Silver and Gold table
description: What each gate counted. source = good + quarantined + superseded + filtered.
publication_order: 9020
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:table_row_counts
primary_key: [table_name]
model:
  fields:
    - {name: table_name, type: string, description: Layer and table.}
    - {name: row_count, type: long, required: true, additivity: additive, description: Rows published.}
    - {name: fingerprint, type: string, required: true, description: "A hash of the rows, in any order."}
    - {name: source, type: long, required: true, additivity: additive, description: Rows that reached the gate.}
    - {name: good, type: long, required: true, additivity: additive, description: Rows that passed.}
    - {name: quarantined, type: long, required: true, additivity: additive, description: "Rows rejected, accepted or not."}
    - {name: superseded, type: long, required: true, additivity: additive, description: Rows repeated or replaced by others.}
    - {name: filtered, type: long, required: true, additivity: additive, description: "Rows out of scope, such as cancelled orders and entries after the as-of date."}
