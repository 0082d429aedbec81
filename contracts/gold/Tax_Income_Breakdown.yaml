version: 1.0.0
dataset: Tax_Income_Breakdown
layer: gold
domain: tax
grain: one row per person, financial year and head
description: Income and tax already paid, by head. The ledger and the holdings stand apart, since both may record one receipt.
publication_order: 2320
inputs: [silver.f_Tax_Events]
external_logic: {entrypoint: "pfetl_assets.finance.tax.summaries:income_breakdown"}
primary_key: [person, fy, head]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: head, description: As in f_Tax_Events.}
    - {name: ledger_amount, type: money, required: true, additivity: additive, description: Income entered in the ledger.}
    - {name: investment_amount, type: money, additivity: additive, description: "From sales and dividends, before set-off; null if a cost is unknown."}
    - {name: tax_credit, type: money, required: true, additivity: additive, description: TDS and advance tax in the ledger.}
    - {name: foreign_tax, type: money, required: true, additivity: additive, description: Withheld abroad.}
