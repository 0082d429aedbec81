version: 1.0.0
dataset: r_SBI_Rates
layer: bronze
domain: market
grain: one row per rate card in each of SBI's files
description: The State Bank of India's rates for a currency, in rupees.
publication_order: 198
extraction_attribute: sbi_rates_raw
sync_category: sbi_rates
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: currency, description: "From the file's name or settings."}
    - {name: date, description: "With the time of publication."}
    - {name: tt_buy}
    - {name: tt_sell}
    - {name: fetched_on, description: "The day of the download, if pfetl made it."}
