version: 1.0.0
dataset: r_Value_Research
layer: bronze
domain: investments
grain: one row per transaction in each Value Research report
description: Value Research's fund and PPF transactions.
publication_order: 302
extraction_attribute: value_research_raw
sync_category: value_research
feeds: [w_Orders, f_Retirement_Entries]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: section}
    - {name: transaction_date}
    - {name: scheme_name}
    - {name: folio_number}
    - {name: transaction_type}
    - {name: price}
    - {name: units_credits_debits}
    - {name: amount_credits_debits}
    - {name: interest}
