version: 1.0.0
dataset: r_Kuvera_Orders
layer: bronze
domain: investments
grain: one row per order in each Kuvera file
description: Kuvera's fund orders.
publication_order: 301
extraction_attribute: kuvera_orders_raw
sync_category: kuvera_orders
feeds: [w_Orders]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date}
    - {name: folio_number}
    - {name: name_of_the_fund}
    - {name: order}
    - {name: units}
    - {name: nav}
    - {name: current_nav}
    - {name: amount_inr}
