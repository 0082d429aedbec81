version: 1.0.0
dataset: r_Manual_Trades
layer: bronze
domain: investments
grain: one row per line of each hand-kept trades file
description: Hand-kept trades, for brokers and events that have no export.
publication_order: 132
extraction_attribute: manual_trades_raw
sync_category: manual_trades
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: date, description: It may carry a time.}
    - {name: isin}
    - {name: side, description: "buy, sell, vest, dividend, transfer, gift, buyback or redemption, in any case."}
    - {name: quantity}
    - {name: price, description: "For one unit, in the trade's currency."}
    - {name: account}
    - {name: charges}
    - {name: currency}
    - {name: fx_rate}
    - {name: time, description: "As in 14:05:00."}
    - {name: name}
    - {name: to_account}
    - {name: foreign_tax}
