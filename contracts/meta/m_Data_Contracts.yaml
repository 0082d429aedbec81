version: 1.0.0
dataset: m_Data_Contracts
layer: meta
domain: meta
grain: one row per contract
description: The registry that this publication was built from.
publication_order: 9030
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:data_contracts
primary_key: [table_name]
model:
  fields:
    - {name: table_name, type: string, description: Layer and table.}
    - {name: layer, type: string, required: true, description: "bronze, silver, gold or meta."}
    - {name: version, type: string, required: true, description: The contract's version.}
    - {name: domain, type: string, description: Its subject.}
    - {name: grain, type: string, description: What one row is.}
    - {name: description, type: string, description: What the table is for.}
    - {name: publication_order, type: int, description: Its place in the run.}
    - {name: strategy, type: string, required: true, description: How it is written.}
    - {name: extraction_attribute, type: string, description: The name under which readers hand over a Bronze table's rows.}
    - {name: sync_category, type: string, description: The family of files that fills a Bronze table.}
    - {name: inputs, type: string, description: The tables that it is made from.}
    - {name: fingerprint, type: string, required: true, description: A hash of the contract.}
