version: 1.0.0
dataset: f_Derivative_Trades
layer: silver
domain: investments
grain: one row per trade in a future or an option
description: Futures and options from every tradebook. Repeats from overlapping downloads count once.
publication_order: 962
inputs: [bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.investments.derivatives:derivative_trades"}
include: [source_row]
transformations:
  - filter: in_scope
  - deduplicate: {on: key, on_conflict: fail, compare: [quantity, amount]}
model:
  fields:
    - {name: date, type: date, required: true, description: The day of execution.}
    - {name: time, description: "Its time, if the source gives one."}
    - {name: account, required: true, description: The broker account.}
    - {name: source, required: true, description: The kind of file.}
    - {name: contract, required: true, description: Its name.}
    - {name: expiry, type: date, description: "Its last day, if the source gives it."}
    - {name: side, required: true, description: buy or sell.}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: "In units of the underlying, not in lots."}
    - {name: amount, type: money, required: true, additivity: non_additive, description: "In rupees, before charges. For an option, the premium."}
    - {name: charges, type: money, additivity: additive, description: "With STT, if the source states them."}
quality:
  row_rules:
    - accepted_values: {field: side, values: [buy, sell]}
      category: validity
      message: '"{side}" is not a purchase or sale of equity futures or options. Currency and commodity contracts count lots, whose size the file does not give. Accept this row, and put the year''s profit in the income file as business_income.'
    - {name: units_are_traded, sql: quantity IS NULL OR quantity > 0, category: validity, message: 'quantity "{quantity}" is not above zero.'}
    - {range: {field: amount, min: 0}, category: validity}
