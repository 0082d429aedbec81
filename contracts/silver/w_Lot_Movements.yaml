version: 1.0.0
dataset: w_Lot_Movements
layer: silver
domain: investments
grain: one row per change to a lot
description: The journal of FIFO matching. Quantities and costs are signed, and add up to what is held.
publication_order: 1620
inputs:
  - silver.w_Trades
  - silver.w_Orders
  - silver.w_Instrument_References
  - silver.w_Corporate_Actions
  - silver.w_Statements
  - silver.w_Statement_Holdings
  - silver.w_Folio_Balances
  - silver.w_Shared_Holdings
  - silver.d_Investment_Master
  - silver.w_Holdings
  - silver.w_Broker_Gains
  - silver.f_Investment_Dividends
  - silver.d_Currency
external_logic:
  entrypoint: pfetl_assets.finance.investments.lots.journal:lot_movements
primary_key: [number]
include: [source_row]
model:
  fields:
    - {name: number, type: long, description: Its place in the journal.}
    - {name: date, type: date, required: true, description: The day of the change.}
    - {name: account, type: string, required: true, description: The broker account.}
    - {name: isin, type: string, required: true, description: The instrument.}
    - {name: kind, type: string, required: true, description: "A trade's or transfer's side, a corporate action's kind, intraday, surplus, missing_units, missing_history, reported, explained, entitlement, lapse, repayment or bonus_stripping."}
    - {name: lot, type: long, required: true, description: "The lot's number, which it keeps through splits and transfers."}
    - {name: origin, type: string, required: true, description: How the lot arose. surplus and missing_history lots have no known cost or date.}
    - {name: acquired_on, type: date, description: The day from which it counts as held; null if unknown.}
    - {name: rank, type: date, required: true, description: "Orders the lot in its queue: when it was acquired, or the earliest that can have been."}
    - {name: given_by, type: string, description: Who last gave the lot to someone else in the household.}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Units in or out.}
    - {name: cost, type: money, required: true, additivity: additive, description: "Cost with charges. For a lot of unknown cost, its value when first seen."}
    - {name: cost_local, type: money, required: true, additivity: non_additive, description: The same in the instrument's currency.}
    - {name: stripped_loss, type: money, required: true, additivity: additive, description: "Losses that bonus stripping added to the lot's cost for tax, less capital repaid."}
    - {name: ignored_loss, type: money, additivity: additive, description: A sale's loss that bonus stripping ignores for tax.}
    - {name: isin_2018, type: string, description: The instrument that the lot was on 31 January 2018.}
    - {name: units_2018, type: quantity, required: true, additivity: non_additive, description: What it stands for in units of that day.}
    - {name: trade, type: long, description: The trade's sequence in w_Trades.}
    - {name: move, type: long, description: Shared by the rows that leave and arrive in one transfer or corporate action.}
    - {name: share, type: double, additivity: non_additive, description: "On the rows that leave in a move, the share of the position's value that goes."}
    - {name: sale_value, type: money, additivity: additive, description: "The lot's share of a sale, before charges."}
    - {name: sale_value_local, type: money, additivity: non_additive, description: The same in the instrument's currency.}
    - {name: charges, type: money, additivity: additive, description: The lot's share of the sale's charges.}
    - {name: charges_local, type: money, additivity: non_additive, description: The same in the instrument's currency.}
    - {name: stated_quantity, type: quantity, additivity: non_additive, description: What the statement behind a reconciliation showed.}
    - {name: lot_artifact_id, type: string, description: The file of the row that opened the lot.}
    - {name: lot_source_row, type: long, description: That row.}
quality:
  row_rules:
    - name: transferred_units_are_known
      sql: kind != 'missing_history' OR trade IS NOT NULL
      severity: warn
      category: completeness
      description: Every unit that is transferred or given away has a known purchase.
      message: |-
        {quantity} units of {isin} that left {account} on {date} have no known purchase. Add the earlier statement, or the split or bonus. Only if there is neither, add the purchase to a trades file, under this header:
        date,isin,side,quantity,price,account
        DATE,{isin},buy,QUANTITY,PRICE,{account}
        Give the ISIN, quantity and price as on the contract note, before any later split or bonus and in the instrument's currency.
