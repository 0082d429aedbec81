version: 1.0.0
dataset: r_MF_Market_Data
layer: bronze
domain: investments
grain: one row per scheme and folio in each Groww fund holdings statement
description: Groww's mutual fund holdings on a statement's date.
publication_order: 172
extraction_attribute: mf_market_data_raw
sync_category: mf_holdings
feeds: [w_Holdings]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: scheme_name}
    - {name: amc}
    - {name: category}
    - {name: sub_category}
    - {name: folio_no}
    - {name: source, description: "Groww, or where else the fund was bought."}
    - {name: units}
    - {name: invested_value}
    - {name: current_value}
    - {name: returns}
    - {name: xirr, description: As Groww prints it.}
