version: 1.0.0
dataset: Review_Queue
layer: gold
domain: household
grain: one row per guess or doubt that matters
description: "What the books had to guess, largest first, and what would settle it."
publication_order: 2060
inputs:
  - silver.f_Journal
  - silver.d_Account
  - silver.w_Cash_Rows
  - silver.w_Corrections
  - silver.w_Bank_Accounts
  - silver.w_Broker_Accounts
  - bronze.r_Statements
external_logic: {entrypoint: "pfetl_assets.finance.books.review.queue:review_queue"}
primary_key: [rank]
include: [source_row]
model:
  fields:
    - {name: rank, type: int, additivity: non_additive, description: 1 for the largest.}
    - {name: question, required: true, description: The kind of doubt.}
    - {name: what, required: true, description: What it is about.}
    - {name: amount, type: money, additivity: non_additive, description: How much is at stake; null if no money is known to be.}
    - {name: why, required: true, description: "What was guessed, or why it is in doubt."}
    - {name: remedy, required: true, description: What would settle it.}
    - {name: lines, description: The lines to paste for that. Words in capitals are for the user to fill in.}
    - {name: account, description: The account concerned.}
    - {name: date, type: date, description: The day of the largest entry concerned.}
    - {name: entries, type: int, required: true, additivity: non_additive, description: How many entries it concerns.}
    - {name: entry, description: The largest of them; see f_Journal.}
quality:
  row_rules:
    - name: balances_follow
      sql: question <> 'gap'
      severity: warn
      category: completeness
      description: Each balance is the one before it plus the row's amount, within a file and from one file to the next.
      message: "{what}. {why} {remedy}"
    - name: corrections_and_rules_apply
      sql: question NOT IN ('correction', 'rule')
      severity: warn
      category: integrity
      description: Each correction finds one entry, and each narration rule decides at least one row.
      message: "{what}: {why} {remedy}"
    - name: balances_are_recent
      sql: question <> 'old_value'
      severity: warn
      category: timeliness
      description: Every account in the balances file was valued in the last thirteen months.
      message: "{why} {remedy}"
