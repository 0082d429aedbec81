version: 1.0.0
dataset: w_Cash_Flows
layer: silver
domain: investments
grain: one row per day, position and day of payment
description: The flows that returns are worked out from.
publication_order: 1800
inputs: [silver.w_Lot_Movements, silver.f_Investment_Dividends]
external_logic:
  entrypoint: pfetl_assets.finance.investments.returns.flows:cash_flows
primary_key: [date, account, isin, paid_on]
model:
  fields:
    - {name: date, type: date, description: The day from which the flow belongs to the position.}
    - {name: account, type: string, description: The broker account.}
    - {name: isin, type: string, description: The instrument.}
    - {name: paid_on, type: date, description: The day on which the cash moved.}
    - {name: amount, type: money, required: true, additivity: additive, description: Negative for a purchase; charges included.}
    - {name: is_complete, type: boolean, required: true, description: False if some of the position's units came or went with no known trade.}
