version: 1.0.0
dataset: f_Investment_Realized_Events
layer: silver
domain: investments
grain: one row per sale and lot
description: Each sale matched with its lots, first in, first out within an account. Gains are actual, before tax adjustments.
publication_order: 1640
inputs:
  - silver.w_Lot_Movements
  - silver.w_Trades
  - silver.d_Investment_Master
  - silver.d_Tax_Rules
external_logic:
  entrypoint: pfetl_assets.finance.tax.realized:realized_events
primary_key: [event]
include: [source_row]
model:
  fields:
    - {name: event, type: long, description: Its number in w_Lot_Movements.}
    - {name: date, type: date, required: true, description: The day of sale.}
    - {name: fy, type: string, required: true, description: The financial year of the sale.}
    - {name: person, type: string, required: true, description: The account's owner.}
    - {name: account, type: string, required: true, description: The broker account.}
    - {name: isin, type: string, required: true, description: The instrument.}
    - {name: side, type: string, required: true, description: "sell, buyback or redemption."}
    - {name: lot, type: long, required: true, description: The lot that was sold.}
    - {name: acquired_on, type: date, description: The day from which the lot counts as held; null if unknown.}
    - {name: term, type: string, description: "short, long or intraday; null if the purchase is unknown."}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Units sold.}
    - {name: proceeds, type: money, required: true, additivity: additive, description: "What the sale brought, less its charges."}
    - {name: charges, type: money, required: true, additivity: additive, description: "The sale's charges, already taken from proceeds."}
    - {name: cost, type: money, additivity: additive, description: "What the units cost, with charges; null if unknown."}
    - {name: gain, type: money, additivity: additive, description: Proceeds less cost.}
    - {name: asset_gain, type: money, additivity: additive, description: The part of the gain that is not from the exchange rate.}
    - {name: currency_gain, type: money, additivity: additive, description: What the cost would have gained if left in the foreign currency.}
    - {name: currency, type: string, required: true, description: The instrument's currency.}
    - {name: proceeds_local, type: money, required: true, additivity: non_additive, description: Proceeds in that currency.}
    - {name: cost_local, type: money, additivity: non_additive, description: Cost in that currency.}
    - {name: status, type: string, required: true, description: "complete, or missing_history if no purchase is known."}
    - {name: lot_artifact_id, type: string, description: The file of the purchase.}
    - {name: lot_source_row, type: long, description: The row of the purchase.}
quality:
  row_rules:
    - name: purchases_are_known
      sql: status = 'complete'
      severity: warn
      category: completeness
      description: Every sale is matched with a known purchase.
      message: |-
        {quantity} units of {name} sold on {date} have no known purchase, so {fy} is incomplete. Add the earlier statement, or the split or bonus. Only if there is neither, add the purchase to a trades file, under this header:
        date,isin,side,quantity,price,account
        DATE,{isin},buy,QUANTITY,PRICE,{account}
        Give the ISIN, quantity and price as on the contract note, before any later split or bonus and in the instrument's currency.
