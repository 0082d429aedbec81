version: 1.0.0
dataset: Tax_Advance_Instalments
layer: gold
domain: tax
grain: one row per person, financial year and due date, for those who owe advance tax
description: What was or is to be paid by each date under the chosen regime, and what not paying it costs.
publication_order: 2382
inputs: [silver.f_Tax_Events, silver.f_Tax_Items, silver.d_Tax_Rules, gold.Tax_Year_Summary, gold.Tax_Foreign_Dividends]
external_logic: {entrypoint: "pfetl_assets.finance.tax.income.tables:advance_tax"}
primary_key: [person, fy, due_on]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: due_on, type: date, description: "The 15th of June, September, December or March; or 31 March, for later gains."}
    - {name: regime, required: true, description: old or new.}
    - {name: due, type: money, required: true, additivity: non_additive, description: "By then, in all. Gains and dividends count from their own dates."}
    - {name: paid, type: money, required: true, additivity: non_additive, description: "By then, in all."}
    - {name: to_pay, type: money, required: true, additivity: non_additive, description: The difference.}
    - {name: interest, type: money, required: true, additivity: additive, description: "Under section 234C, if it is not paid by then."}
    - {name: is_next, type: boolean, required: true, description: Whether it is the running year's first date from the as-of date on.}
