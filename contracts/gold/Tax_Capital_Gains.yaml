version: 1.0.0
dataset: Tax_Capital_Gains
layer: gold
domain: tax
grain: one row per person, financial year, term, section and rate
description: How each year's gains became its tax, rate by rate.
publication_order: 2310
inputs: [silver.f_Tax_Events, silver.d_Tax_Rules, silver.f_Tax_Items]
external_logic: {entrypoint: "pfetl_assets.finance.tax.summaries:capital_gains"}
primary_key: [person, fy, term, section, rate]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: term, description: "short, long or intraday."}
    - {name: section, description: "The section of the 1961 Act, or slab, which includes section 50AA."}
    - {name: rate, type: "decimal(6,4)", additivity: non_additive, description: Before cess.}
    - {name: gain, type: money, required: true, additivity: additive, description: Net for the year; negative for a loss.}
    - {name: loss_set_off, type: money, required: true, additivity: additive, description: Other losses of this and earlier years that reduce it.}
    - {name: exemption_used, type: money, required: true, additivity: additive, description: Under section 112A.}
    - {name: taxable_gain, type: money, required: true, additivity: additive, description: What is left.}
    - {name: tax, type: money, required: true, additivity: additive, description: Before cess.}
