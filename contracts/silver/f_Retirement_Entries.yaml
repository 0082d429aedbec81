version: 1.0.0
dataset: f_Retirement_Entries
layer: silver
domain: household
grain: one row per entry, share or scheme, and stated value in each provident fund or pension statement
description: What the statements of EPF, NPS and PPF accounts say. Repeats from overlapping statements count once.
publication_order: 1022
inputs: [bronze.r_Manual_Balances, silver.w_Ledger_Accounts]
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.retirement:retirement_entries"}
include: [source_row]
transformations:
  - filter: in_scope
  - deduplicate: {on: key, sort_by: [_artifact_id]}
model:
  fields:
    - {name: date, type: date, required: true, description: The day of the entry.}
    - {name: account, required: true, description: "Its account in the books, which may be a ledger's or the balances file's."}
    - {name: scheme, required: true, description: "epf, nps or ppf."}
    - {name: kind, required: true, description: "contribution, interest, withdrawal or transfer; units, opening_units or closing_units of an NPS scheme; the whole account's value; or one part's holding."}
    - {name: part, description: "employee, employer or pension; or an NPS scheme's name."}
    - {name: description, description: The statement's words.}
    - {name: amount, type: money, additivity: non_additive, description: "In rupees. Money in is positive."}
    - {name: units, type: quantity, additivity: non_additive, description: Of an NPS scheme.}
    - {name: nav, type: price, additivity: non_additive, description: Of one of those units.}
    - {name: is_from_pay, type: boolean, required: true, description: "Whether an employer paid it, or took it from the pay."}
quality:
  row_rules:
    - accepted_values: {field: kind, values: [contribution, interest, withdrawal, transfer, units, opening_units, closing_units, value, holding]}
      category: validity
    - name: entry_has_an_amount
      sql: amount IS NOT NULL OR units IS NOT NULL
      category: completeness
      message: The row has no amount.
    - name: schemes_count_once
      sql: rival IS NULL
      severity: warn
      category: consistency
      description: No ledger or balances file may hold a scheme's money a second time.
      message: '"{rival}" may be the same money as {account}, and both count. If so, delete its lines, or end its name with the same four digits.'
