version: 1.0.0
dataset: r_Fund_NAVs
layer: bronze
domain: market
grain: one row per fund and day in each file or reply
description: NAVs from AMFI and mfapi. A reply keeps only the funds and days that were asked for.
publication_order: 200
extraction_attribute: fund_navs_raw
sync_category: fund_navs
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: amfi_code}
    - {name: isin, description: Of the growth or payout option.}
    - {name: isin_reinvestment}
    - {name: name}
    - {name: date}
    - {name: nav, description: Null where none was published.}
    - {name: fetched_on, description: "The day of the download, if pfetl made it."}
