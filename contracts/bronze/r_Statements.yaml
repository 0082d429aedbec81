version: 1.0.0
dataset: r_Statements
layer: bronze
domain: evidence
grain: one row per file in force
description: What each file says about itself. A statement with no rows is evidence too, that nothing happened or nothing is held.
publication_order: 900
extraction_attribute: statements
sync_category: every_file
materialization: {strategy: append}
include: [bronze_provenance]
model:
  fields:
    - {name: kind, required: true, description: The layout that the file was read as.}
    - {name: period_start, type: date, description: The first day covered.}
    - {name: period_end, type: date, description: "The last day covered; for holdings, the as-on date."}
    - {name: stated_value, type: money, description: A holdings statement's own total of market value.}
    - {name: opening_balance, type: money, description: "What a bank or card statement says it opens with; negative when it is owed."}
    - {name: closing_balance, type: money, description: "What a bank or card statement says it closes with; negative when it is owed."}
    - {name: holders, description: "Digests of the names of a bank or card account's holders, separated by spaces."}
    - {name: is_partial, type: boolean, description: "Whether its rows miss its own totals, so that it proves only what it lists."}
