version: 1.0.0
dataset: w_Instrument_Lines
layer: silver
domain: investments
grain: one row per line of each hand-kept instruments file
description: The user's facts about instruments. An ISIN may have a line for each spelling of its name.
publication_order: 1070
inputs: [bronze.r_Manual_Instruments]
external_logic: {entrypoint: "pfetl_assets.finance.investments.instruments.stated:instrument_lines"}
include: [source_row]
model:
  fields:
    - {name: isin, required: true, description: The instrument.}
    - {name: name, description: "Its name; for a fund, as the statement spells it."}
    - {name: tax_type, description: The class that decides holding periods and rates.}
    - {name: ticker, description: Its exchange symbol or Yahoo ticker.}
    - {name: currency, description: The currency of its prices.}
    - {name: fmv_2018, type: price, additivity: non_additive, description: The price on 31 January 2018.}
    - {name: asset_class, description: "Such as equity, debt or gold."}
    - {name: sector, description: The user's label.}
    - {name: industry, description: The user's label.}
    - {name: country, description: Where the money is invested.}
    - {name: benchmark, description: "A benchmark's id, name or ticker."}
quality:
  row_rules:
    - accepted_values:
        field: tax_type
        values: [listed_equity, equity_fund, debt_fund, other_fund, listed_other_fund, foreign_equity, hybrid_fund, listed_debt_fund, reit, listed_bond, gold_bond, rights_entitlement]
      category: validity
    - regex_match: {field: isin, pattern: '^[^<>‹›]+$'}
      category: validity
      message: 'isin "{isin}" is a placeholder. Put the instrument''s ISIN in its place.'
    - regex_match: {field: currency, pattern: '^[A-Z]{3}$'}
      category: validity
      message: 'currency "{currency}" is not a three-letter code, such as INR or USD.'
    - {range: {field: fmv_2018, min: 0}, category: validity}
    - name: lines_agree
      sql: NOT is_contradicted
      category: consistency
      message: Another line for {isin} gives a different tax_type, currency or fmv_2018. Make them agree.
