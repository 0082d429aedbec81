version: 1.0.0
dataset: Tax_Department_Lines
layer: gold
domain: tax
grain: one row per person, financial year, payer and kind of amount in AIS or Form 26AS, or missing from AIS
description: What the department has been told, against the income file, Form 16 and the books.
publication_order: 2302
inputs: [silver.f_Tax_Items, silver.f_Stated_Income, silver.f_Tax_Events]
external_logic: {entrypoint: "pfetl_assets.finance.tax.income.department:department_lines"}
model:
  fields:
    - {name: person, required: true, description: The taxpayer.}
    - {name: fy, required: true, description: The financial year.}
    - {name: source, required: true, description: ais or form_26as.}
    - {name: family, required: true, description: "The kind of amount, such as salary, interest, sale, or tds on salary."}
    - {name: code, description: The department's codes.}
    - {name: payer, description: "Who paid it, or what was sold."}
    - {name: stated, type: money, additivity: non_additive, description: The department's figure.}
    - {name: ours, type: money, additivity: non_additive, description: The household's.}
    - {name: our_source, description: "income_file, form_16 or books."}
    - {name: difference, type: money, additivity: non_additive, description: The department's less ours.}
    - {name: status, required: true, description: "matched (within ten rupees, before or after the tax deducted), differs, missing_here, missing_there, or take_home if ours is only net pay."}
