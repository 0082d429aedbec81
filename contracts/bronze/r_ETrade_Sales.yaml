version: 1.0.0
dataset: r_ETrade_Sales
layer: bronze
domain: investments
grain: one row per sold lot in each E*TRADE report
description: A stock plan's sales, each with its vest.
publication_order: 309
extraction_attribute: etrade_sales_raw
sync_category: etrade_sales
feeds: [w_Orders, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: symbol}
    - {name: quantity}
    - {name: date_acquired}
    - {name: date_sold}
    - {name: vest_date_fmv}
    - {name: purchase_date_fair_mkt_value}
    - {name: adjusted_cost_basis_per_share}
    - {name: proceeds_per_share}
    - {name: total_proceeds}
    - {name: order_type}
    - {name: grant_number}
    - {name: order_number}
