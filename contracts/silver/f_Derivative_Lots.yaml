version: 1.0.0
dataset: f_Derivative_Lots
layer: silver
domain: investments
grain: one row per matched opening and closing trade, and per position left open
description: "Futures and options matched first in, first out, within an account and a contract. Amounts are rupees."
publication_order: 1600
inputs: [silver.f_Derivative_Trades]
external_logic: {entrypoint: "pfetl_assets.finance.investments.derivatives:derivative_lots"}
include: [source_row]
model:
  fields:
    - {name: account, required: true, description: The broker account.}
    - {name: person, required: true, description: Its owner.}
    - {name: source, required: true, description: The kind of file.}
    - {name: contract, required: true, description: Its name.}
    - {name: kind, required: true, description: futures or options.}
    - {name: status, required: true, description: "closed, open, or unsettled if it has expired and no trade closes it."}
    - {name: opened_on, type: date, required: true, description: The day of the opening trade.}
    - {name: date, type: date, required: true, description: "The day of the closing trade; of an unsettled position, its expiry; of an open one, the as-of date."}
    - {name: fy, required: true, description: That day's financial year.}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Negative for a short position.}
    - {name: buy_value, type: money, additivity: additive, description: Null until it is bought.}
    - {name: sell_value, type: money, additivity: additive, description: Null until it is sold.}
    - {name: charges, type: money, required: true, additivity: additive, description: "Its share of both trades' stated charges."}
    - {name: profit, type: money, additivity: additive, description: After charges; null unless it is closed.}
    - {name: turnover, type: money, additivity: additive, description: "The profit or loss before charges, without its sign."}
quality:
  row_rules:
    - name: expired_contracts_are_closed
      sql: status != 'unsettled'
      severity: warn
      category: completeness
      description: Every position in a contract that has expired has a closing trade.
      message: |-
        {contract} expired on {date} with a position open, so {fy} leaves out its profit or loss. Add the tradebook that closes it. If it was settled or lapsed, put this in a file of its own, with the settlement price or 0:
        trade date,symbol,segment,side,quantity,price,account
        {line}
