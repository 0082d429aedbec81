version: 1.0.0
dataset: w_Broker_Gains
layer: silver
domain: tax
grain: one row per sold lot in a broker's capital gains or P&L report
description: What brokers say was gained. Where reports overlap, each day comes from the one that ends last.
publication_order: 1610
inputs: [bronze.r_Statements, silver.w_Instrument_References]
external_logic: {entrypoint: "pfetl_assets.finance.tax.broker_reports:broker_gains"}
include: [source_row]
transformations:
  - filter: in_scope
model:
  fields:
    - {name: report, required: true, description: The kind of file.}
    - {name: account, required: true, description: The broker account.}
    - {name: date, type: date, required: true, description: The day of sale.}
    - {name: acquired_on, type: date, description: "The day of purchase, if stated."}
    - {name: isin, description: "The instrument; null if the report gives only a name that is unknown."}
    - {name: name, description: The instrument as the report spells it.}
    - {name: term, description: "short, long or intraday; null if the report does not say."}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Units sold.}
    - {name: is_for_tax, type: boolean, required: true, description: "False for a P&L statement, which gives no gain for tax."}
    - {name: cost, type: price, additivity: additive, description: "What the units cost, if stated."}
    - {name: gain, type: price, additivity: additive, description: "The actual gain, before charges."}
    - {name: taxable_gain, type: price, additivity: additive, description: "The gain that the report gives for tax."}
quality:
  row_rules:
    - name: reports_give_their_gains
      sql: taxable_gain IS NOT NULL OR NOT is_for_tax
      category: completeness
      message: The row gives no gain. Download the report again.
