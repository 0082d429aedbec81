version: 1.0.0
dataset: Tax_Trading
layer: gold
domain: tax
grain: one row per person, financial year and kind of trading
description: "Futures, options and intraday trades, which are business income: profit, charges and turnover, in rupees."
publication_order: 2290
inputs: [silver.f_Derivative_Lots, silver.f_Tax_Events]
external_logic: {entrypoint: "pfetl_assets.finance.tax.trading:trading"}
primary_key: [person, fy, kind]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: kind, description: "futures, options or intraday."}
    - {name: profit, type: money, additivity: additive, description: "Realised, after the charges that the files state."}
    - {name: charges, type: money, additivity: additive, description: "Those charges; of intraday trades, the sales' alone."}
    - {name: turnover, type: money, additivity: additive, description: "Profits and losses added without their signs, each contract's or share's netted by day."}
    - {name: open_positions, type: int, required: true, additivity: non_additive, description: Contracts that are open on the as-of date. They count when they are closed.}
    - {name: is_complete, type: boolean, required: true, description: False if a contract expired with no closing trade.}
