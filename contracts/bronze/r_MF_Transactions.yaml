version: 1.0.0
dataset: r_MF_Transactions
layer: bronze
domain: investments
grain: one row per order in each Groww fund order history
description: Groww's mutual fund orders. Overlapping downloads repeat rows, and orders have no id.
publication_order: 170
extraction_attribute: mf_transactions_raw
sync_category: mf_orders
feeds: [w_Orders]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: scheme_name, description: "Groww's own spelling."}
    - {name: transaction_type, description: PURCHASE or REDEEM.}
    - {name: units, description: Groww may round it to two decimals.}
    - {name: nav}
    - {name: amount, description: "Groww may cut it to whole rupees, after stamp duty."}
    - {name: date}
