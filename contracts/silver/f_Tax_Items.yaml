version: 1.0.0
dataset: f_Tax_Items
layer: silver
domain: tax
grain: one row per amount that a document or the books give for an item of a return
description: The evidence of Tax_Computation, gains apart. Where sources repeat an amount, it is counted in one of them.
publication_order: 1755
inputs: [silver.f_Stated_Income, silver.f_Tax_Events, silver.f_Journal, silver.f_Retirement_Entries, silver.d_Investment_Master, silver.d_Account_Owner, silver.d_Currency]
external_logic: {entrypoint: "pfetl_assets.finance.tax.income.evidence:tax_items"}
include: [source_row]
model:
  fields:
    - {name: person, required: true, description: The taxpayer.}
    - {name: fy, required: true, description: The financial year.}
    - {name: item, required: true, description: "An item of the income file, or unclassified."}
    - {name: family, required: true, description: "What it is compared as, such as interest, or tds on salary."}
    - {name: source, required: true, description: "income_file, form_16, form_26as, ais, books, or projected for the pay of months to come."}
    - {name: code, description: The department's code or section.}
    - {name: payer, description: "Who paid or reported it; for a deduction, who was paid."}
    - {name: payer_key, required: true, description: The same for one payer in every source.}
    - {name: tan, description: The deductor's number.}
    - {name: date, type: date, description: "Its day, if known."}
    - {name: amount, type: money, required: true, additivity: non_additive, description: "As the source gives it, in rupees."}
    - {name: counted, type: money, required: true, additivity: additive, description: The part of it that enters the computation.}
