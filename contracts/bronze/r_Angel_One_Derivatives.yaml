version: 1.0.0
dataset: r_Angel_One_Derivatives
layer: bronze
domain: investments
grain: one row per closed position in each Angel One tax P&L
description: Angel One's futures and options.
publication_order: 306
extraction_attribute: angel_one_derivatives_raw
sync_category: angel_one_derivatives
feeds: [f_Derivative_Trades]
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: section}
    - {name: symbol_name}
    - {name: expiry_date}
    - {name: strike_price}
    - {name: option_type}
    - {name: qty}
    - {name: buy_date}
    - {name: sell_date}
    - {name: buy_value}
    - {name: sell_value}
    - {name: charges_and_statutory_levies}
    - {name: stt}
