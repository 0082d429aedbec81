version: 1.0.0
dataset: m_File_Registry
layer: meta
domain: meta
grain: one row per version of each file
description: Every file that pfetl has seen, and whether it counts. PANs and phone numbers in paths are masked.
publication_order: 9010
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:file_registry
model:
  fields:
    - {name: path, type: string, required: true, description: Relative to the inbox.}
    - {name: artifact_id, type: string, required: true, description: "The content's hash, which rows carry as _artifact_id."}
    - {name: kind, type: string, description: The layout that it was read as.}
    - {name: state, type: string, required: true, description: "PENDING, SYNCED, DUPLICATE, SUPERSEDED, UNRECOGNISED or REJECTED."}
    - {name: reason, type: string, description: Why it does not count.}
    - {name: in_inbox, type: boolean, required: true, description: Whether this version is still there. Its evidence stays either way.}
    - {name: account, type: string, description: "The account, or the ticker, that it is about."}
    - {name: period_start, type: date, description: The first day covered.}
    - {name: period_end, type: date, description: The last day covered.}
    - {name: source_rows, type: long, additivity: non_additive, description: Rows read from it.}
