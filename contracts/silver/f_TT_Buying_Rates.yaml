version: 1.0.0
dataset: f_TT_Buying_Rates
layer: silver
domain: market
grain: one row per day and currency that SBI quoted
description: SBI's telegraphic-transfer buying rates, which tax uses. Of two rates on a day, the later counts.
publication_order: 1130
inputs: [bronze.r_SBI_Rates]
primary_key: [date, currency]
external_logic: {entrypoint: "pfetl_assets.finance.fx_rates:tt_buying_rates"}
include: [source_row]
transformations:
  - filter: is_quoted
  - deduplicate: {on: [date, currency], sort_by: [published, _artifact_id, _source_row]}
model:
  fields:
    - {name: date, type: date, description: The day of the rate.}
    - {name: currency, description: The ISO code.}
    - {name: rate, type: price, required: true, additivity: non_additive, description: Rupees for one unit.}
quality:
  row_rules:
    - name: rate_is_positive
      sql: rate IS NULL OR rate > 0
      category: validity
      message: The rate {rate} is not above zero. Correct or remove the row.
