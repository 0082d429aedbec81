version: 1.0.0
dataset: r_Groww_Fund_Gains
layer: bronze
domain: tax
grain: one row per sold lot in each Groww fund capital gains report
description: The lots of Groww's capital gains reports for mutual funds. They are never a source of trades.
publication_order: 168
extraction_attribute: groww_fund_gains_raw
sync_category: groww_fund_gains
feeds: [w_Broker_Gains]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: scheme_name}
    - {name: purchase_date}
    - {name: redeem_date}
    - {name: matched_quantity}
    - {name: purchase_price}
    - {name: redeem_price}
    - {name: short_term_capital_gain}
    - {name: long_term_capital_gain}
    - {name: scheme_code}
    - {name: folio_number}
    - {name: purchase_transaction_id}
    - {name: redeem_transaction_id}
    - {name: category}
    - {name: grandfathered_nav}
    - {name: heading, description: The title of its section.}
