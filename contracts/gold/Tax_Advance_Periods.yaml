version: 1.0.0
dataset: Tax_Advance_Periods
layer: gold
domain: tax
grain: one row per person, financial year, term, section, rate and advance-tax period
description: Capital gains by date of sale, for table F of Schedule CG. Losses are taken from the earliest gains.
publication_order: 2350
inputs: [silver.f_Tax_Events, gold.Tax_Capital_Gains]
external_logic: {entrypoint: "pfetl_assets.finance.tax.schedules.advance_periods:advance_periods"}
primary_key: [person, fy, term, section, rate, period]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: term, description: short or long.}
    - {name: section, description: As in Tax_Capital_Gains.}
    - {name: rate, type: "decimal(6,4)", additivity: non_additive, description: Before cess.}
    - {name: period, type: int, description: From 1 to 5.}
    - {name: starts_on, type: date, required: true, description: Its first day.}
    - {name: ends_on, type: date, required: true, description: Its last day.}
    - {name: gain, type: money, required: true, additivity: additive, description: Net of the period's sales; negative for a loss.}
    - {name: gain_after_set_off, type: money, required: true, additivity: additive, description: "Before the exemption, and never negative. The five add up to taxable_gain plus exemption_used in Tax_Capital_Gains."}
