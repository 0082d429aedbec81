version: 1.0.0
dataset: m_Quarantine
layer: meta
domain: meta
grain: one row per rejected source row
description: The rows that this publication leaves out, accepted or within a contract's limit.
publication_order: 9060
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:quarantine
primary_key: [id]
include: [source_row]
model:
  fields:
    - {name: id, type: string, description: What `pfetl accept` takes.}
    - {name: table_name, type: string, required: true, description: The table whose gate rejected it.}
    - {name: file, type: string, description: The source file.}
    - {name: raw_values, type: string, required: true, description: "Its values before any cast, as JSON."}
    - {name: errors, type: string, required: true, description: Every reason.}
    - {name: accepted_reason, type: string, description: Why the user left it out; null while it is open.}
