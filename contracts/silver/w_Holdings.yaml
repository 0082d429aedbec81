version: 1.0.0
dataset: w_Holdings
layer: silver
domain: investments
grain: one row per holding, folio or open lot in each statement that counts
description: Brokers' statements of holdings, as each file gives them. One statement counts for an account, day and market.
publication_order: 965
inputs: [bronze.r_CAS, bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.holdings:holdings"}
include: [source_row]
transformations:
  - filter: in_scope
model:
  fields:
    - {name: source, required: true, description: The kind of file.}
    - {name: account, required: true, description: "The broker account; in a CAS, the account and the folio."}
    - {name: date, type: date, required: true, description: The day that the statement is as on.}
    - {name: isin, description: "The ISIN, if the source gives one."}
    - {name: name, description: The instrument as the source spells it.}
    - {name: folio, description: A fund's folio number.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: Units held.}
    - {name: price, type: price, additivity: non_additive, description: "The closing price, if stated."}
    - {name: value, type: money, additivity: semi_additive, description: The market value.}
    - {name: currency, description: "That of its figures, if it is not the rupee."}
    - {name: cost, type: money, additivity: semi_additive, description: "What it cost, if stated."}
    - {name: acquired_on, type: date, description: "The day of purchase, if the statement lists lots."}
    - {name: category, description: "A fund's category, such as Equity."}
    - {name: subcategory, description: "A fund's subcategory, such as Flexi Cap."}
    - {name: is_external, type: boolean, required: true, description: "Whether it was bought elsewhere, and so is absent from this broker's orders."}
quality:
  row_rules:
    - name: names_an_instrument
      sql: isin IS NOT NULL OR name IS NOT NULL
      category: completeness
      message: The row names no instrument. Download the statement again.
    - {range: {field: quantity, min: 0}, category: validity}
    - {range: {field: price, min: 0}, category: validity}
    - {range: {field: value, min: 0}, category: validity}
    - name: statements_agree
      sql: NOT is_disputed
      severity: warn
      category: consistency
      message: Two statements of account {account} for {date} list different quantities, and this one is used. Forget the one that is out of date.
