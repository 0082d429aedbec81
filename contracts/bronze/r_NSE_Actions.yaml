version: 1.0.0
dataset: r_NSE_Actions
layer: bronze
domain: market
grain: one row per announcement in each of NSE's lists
description: NSE's corporate actions, for every listed company.
publication_order: 196
extraction_attribute: nse_actions_raw
sync_category: nse_actions
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol, description: "As on the day of the download."}
    - {name: company_name}
    - {name: series}
    - {name: purpose, description: "One or more events, in words."}
    - {name: face_value, description: "As on the day of the download."}
    - {name: ex_date}
    - {name: record_date}
    - {name: book_closure_start_date}
    - {name: book_closure_end_date}
