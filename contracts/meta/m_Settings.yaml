version: 1.0.0
dataset: m_Settings
layer: meta
domain: meta
grain: one row per setting
description: The settings in force, defaults included.
publication_order: 9040
external_logic:
  entrypoint: pfetl_assets.warehouse.meta:settings_in_force
model:
  fields:
    - {name: setting, type: string, required: true, description: The dotted key.}
    - {name: value, type: string, description: Its value; lists are JSON.}
    - {name: is_default, type: boolean, required: true, description: False if pfetl.toml sets it.}
