version: 1.0.0
dataset: r_Interactive_Brokers
layer: bronze
domain: investments
grain: one row per line of the sections that are read of each activity statement
description: Interactive Brokers' trades, dividends, tax withheld, interest, positions, instruments and cash.
publication_order: 311
extraction_attribute: interactive_brokers_raw
sync_category: interactive_brokers
feeds: [w_Orders, w_Holdings, f_Broker_Cash]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: section}
    - {name: data_discriminator}
    - {name: asset_category}
    - {name: currency}
    - {name: symbol}
    - {name: date}
    - {name: quantity}
    - {name: t_price}
    - {name: proceeds}
    - {name: comm_fee}
    - {name: description}
    - {name: amount}
    - {name: close_price}
    - {name: cost_basis}
    - {name: security_id}
    - {name: currency_summary}
    - {name: total}
