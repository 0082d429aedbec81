version: 1.0.0
dataset: r_Angel_One_Charges
layer: bronze
domain: investments
grain: one row per charge in each Angel One tax P&L
description: Angel One's charges that belong to no trade.
publication_order: 308
extraction_attribute: angel_one_charges_raw
sync_category: angel_one_charges
feeds: [f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: charge}
    - {name: posting_date}
    - {name: debit_amount}
    - {name: credit_amount}
