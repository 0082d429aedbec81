version: 1.0.0
dataset: w_Statement_Holdings
layer: silver
domain: investments
grain: one row per statement date, account and instrument
description: What brokers' statements say was held, summed over folios and lots. The source row is the largest of them.
publication_order: 1530
inputs: [silver.w_Holdings, silver.w_Instrument_References, silver.d_Investment_Master]
primary_key: [date, account, isin]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.statements:statement_holdings"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The day that the statement is as on.}
    - {name: account, description: The broker account.}
    - {name: isin, description: The instrument.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: Units held.}
    - {name: external_quantity, type: quantity, required: true, additivity: semi_additive, description: "Of those, the units bought elsewhere, which this broker's orders lack."}
    - {name: is_external, type: boolean, required: true, description: Whether any folio was bought elsewhere.}
    - {name: price, type: price, additivity: non_additive, description: "As stated, else the largest folio's value divided by its units."}
    - {name: value, type: money, additivity: semi_additive, description: The market value in rupees.}
    - {name: source, required: true, description: The kind of file.}
quality:
  row_rules:
    - {references: {field: isin, table: silver.d_Investment_Master}, category: integrity}
