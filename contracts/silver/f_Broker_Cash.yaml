version: 1.0.0
dataset: f_Broker_Cash
layer: silver
domain: investments
grain: one row per payment at a broker that is no trade or dividend, and per stated cash balance
description: "Interest on cash, fees, securities transaction tax, and the proceeds of shares sold to cover tax."
publication_order: 963
inputs: [bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.orders:broker_cash"}
include: [source_row]
transformations:
  - filter: in_scope
  - deduplicate: {on: key}
model:
  fields:
    - {name: date, type: date, required: true, description: Its day.}
    - {name: account, required: true, description: The broker account.}
    - {name: source, required: true, description: The kind of file.}
    - {name: kind, required: true, description: "interest, fee, stt, sold_to_cover or balance."}
    - {name: description, description: "The file's words, if any."}
    - {name: currency, required: true, description: The currency of its amounts.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: "Money in is positive. Interest is before tax."}
    - {name: foreign_tax, type: money, additivity: non_additive, description: Withheld from interest.}
quality:
  row_rules:
    - accepted_values: {field: kind, values: [interest, fee, stt, sold_to_cover, balance]}
      category: validity
      message: '"{kind}" is no payment that pfetl knows. If it is income, put it in the income file. Then accept this row.'
