version: 1.0.0
dataset: r_Column_Master
layer: bronze
domain: household
grain: one row per renamed backup column
description: The user's renames of backup columns, for app versions that pfetl does not know.
publication_order: 110
extraction_attribute: column_master
sync_category: column_master
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: table_name}
    - {name: old_column}
    - {name: new_column}
