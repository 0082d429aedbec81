version: 1.0.0
dataset: m_Publication
layer: meta
domain: meta
grain: one row
description: The run that the warehouse holds. It is the last write before the commit.
publication_order: 9999
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:publication
primary_key: [run_id]
model:
  fields:
    - {name: run_id, type: string, description: The run's id in Dagster and in the control plane.}
    - {name: as_of, type: date, required: true, description: The date that every figure is as of.}
    - {name: published_at, type: timestamp, required: true, description: UTC.}
    - {name: pfetl_version, type: string, required: true, description: The version that ran.}
    - {name: registry_fingerprint, type: string, required: true, description: A hash of all contracts.}
