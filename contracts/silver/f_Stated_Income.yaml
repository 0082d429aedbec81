version: 1.0.0
dataset: f_Stated_Income
layer: silver
domain: tax
grain: one row per line of the income file, and of the latest download of each Form 16, AIS and Form 26AS
description: What documents state of a person's income, deductions and tax paid. One amount may be here several times.
publication_order: 1745
inputs: [bronze.r_Manual_Income, bronze.r_Tax_Documents]
external_logic: {entrypoint: "pfetl_assets.finance.tax.income.stated:stated_income"}
include: [source_row]
model:
  fields:
    - {name: person, required: true, description: The taxpayer.}
    - {name: fy, required: true, description: The financial year.}
    - {name: source, required: true, description: "income_file, form_16, form_26as or ais."}
    - {name: code, description: "The department's code or section, such as TDS-194A."}
    - {name: item, required: true, description: "An item of the income file; or sale, or unclassified."}
    - {name: payer, description: Who paid or reported it.}
    - {name: tan, description: The deductor's number.}
    - {name: date, type: date, description: "The day of payment, if stated."}
    - {name: isin, description: What a sale was of.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: "In rupees, before tax."}
    - {name: tds, type: money, additivity: non_additive, description: Tax deducted or collected on it.}
quality:
  row_rules:
    - regex_match: {field: fy, pattern: '^20[0-9]{2}-[0-9]{2}$'}
      category: validity
      message: 'fy "{fy}" is not a financial year. Write it as 2025-26.'
    - name: item_is_known
      sql: COALESCE(is_item, TRUE)
      category: validity
      message: 'item "{item}" is not one that the income file takes.{hint} The manual lists them, under Income tax.'
    - name: taxpayer_is_listed
      sql: COALESCE(is_listed, TRUE)
      category: integrity
      message: person "{person}" is not listed under [people] in pfetl.toml. Correct the name, or list it as "{person}" = [].
    - name: amount_has_no_sign
      sql: COALESCE(has_sign, TRUE)
      category: validity
      message: '{item} is {amount}. Give it without a minus: only gains and business income can be losses.'
    - name: one_person_has_one_pan
      sql: rival IS NULL
      severity: block
      category: consistency
      description: No two people's tax documents fall to one person.
      message: 'This is of {account}, and {person} has documents of {rival} too. Say whose each is under [people] in pfetl.toml, as in spouse = ["{account}"].'
    - name: year_has_rules
      sql: has_rules
      severity: warn
      category: completeness
      description: pfetl has the rules of income tax for every year that is stated.
      message: pfetl has no rules of income tax for {fy}, so it makes no computation for that year.
