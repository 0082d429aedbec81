version: 1.0.0
dataset: r_Yahoo_Closes
layer: bronze
domain: market
grain: one row per day in each of Yahoo's replies
description: Closes of shares and benchmarks, put back to what was traded, and splits.
publication_order: 202
extraction_attribute: yahoo_closes_raw
sync_category: yahoo_closes
materialization: {strategy: append}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: ticker}
    - {name: date}
    - {name: close}
    - {name: split, description: New shares for one old.}
    - {name: currency, description: "As the reply gives it. Pence are already pounds."}
    - {name: fetched_on, description: "The day of the download, if pfetl made it."}
