version: 1.0.0
dataset: w_Transfers
layer: silver
domain: investments
grain: one row per transfer or gift
description: Units that moved to another account, or left the household, with no sale.
publication_order: 1502
inputs: [silver.w_Orders, silver.w_Instrument_References]
primary_key: sequence
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.trades:transfers"}
include: [source_row]
model:
  fields:
    - {name: sequence, type: long, description: Its place in order.}
    - {name: date, type: date, required: true, description: The day of the move.}
    - {name: side, required: true, description: "transfer, gift, or a merger in a CAS."}
    - {name: account, required: true, description: The account that the units leave.}
    - {name: to_account, description: The account that receives them; null for a gift out of the household.}
    - {name: folio, description: "The folio, if a CAS gives one."}
    - {name: to_folio, description: The folio that receives a gift or merger in a CAS.}
    - {name: to_isin, description: The scheme that a merger in a CAS gives.}
    - {name: to_quantity, type: quantity, additivity: non_additive, description: The units that it gives.}
    - {name: isin, description: The instrument.}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Units moved.}
