version: 1.0.0
dataset: w_Ledger_Categories
layer: silver
domain: household
grain: one row per category or subcategory of each ledger
description: "The ledgers' categories, each under its parent's name."
publication_order: 1010
inputs: [bronze.r_SQLite_ZCategory, bronze.r_Column_Master]
external_logic:
  entrypoint: pfetl_assets.finance.books.evidence.money_manager:categories
include: [source_row]
model:
  fields:
    - {name: uid, type: string, description: The ledger's own id for the category.}
    - {name: kind, type: string, description: income or expense.}
    - {name: category, type: string, required: true, description: The top-level name.}
    - {name: subcategory, type: string, required: true, description: "Its own name, which at top level is the category's."}
    - {name: is_deleted, type: boolean, required: true, description: "Whether it, or its parent, was deleted."}
quality:
  dataset_rules:
    - {name: one_category_per_uid, unique: [_artifact_id, uid]}
