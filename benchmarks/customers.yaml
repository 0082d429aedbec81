dataset: customers
model:
  fields:
    - {name: customer_id, type: long, required: true}
    - {name: name}
    - {name: email}
    - {name: age, type: int}
    - {name: status}
    - {name: updated_at, type: timestamp}
transformations:
  - deduplicate: {on: customer_id, sort_by: updated_at}
quality:
  row_rules:
    - not_null: email
    - regex_match: {field: email, pattern: '^[^@]+@[^@]+\.[^@]+$'}
    - range: {field: age, min: 18, max: 120}
    - accepted_values: {field: status, values: [ACTIVE, INACTIVE]}
  dataset_rules:
    - unique: customer_id
    - null_ratio: {field: email, max: 0.05}
