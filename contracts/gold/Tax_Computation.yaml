version: 1.0.0
dataset: Tax_Computation
layer: gold
domain: tax
grain: one row per person, financial year from 2023-24, and regime
description: The whole income tax, from the heads of income to what is payable, in rupees.
publication_order: 2380
inputs: [silver.f_Tax_Events, silver.f_Tax_Items, silver.d_Tax_Rules, silver.f_Journal, silver.d_Account_Owner, gold.Tax_Year_Summary, gold.Tax_Foreign_Dividends, gold.Tax_Schedule_FA, gold.Tax_Department_Lines]
external_logic: {entrypoint: "pfetl_assets.finance.tax.income.tables:computation"}
primary_key: [person, fy, regime]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: regime, description: old or new.}
    - {name: gross_salary, type: money, required: true, additivity: non_additive, description: "Before tax, with the employer's NPS."}
    - {name: salary_exemptions, type: money, required: true, additivity: non_additive, description: "Exempt allowances and retirement pay, and professional tax."}
    - {name: standard_deduction, type: money, required: true, additivity: non_additive, description: "Section 16(ia)."}
    - {name: salary, type: money, required: true, additivity: non_additive, description: "The head: gross salary less those two."}
    - {name: house_property, type: money, required: true, additivity: non_additive, description: "Rent less municipal tax, 30% and loan interest. A loss is 0 here, and in losses_set_off."}
    - {name: business, type: money, required: true, additivity: non_additive, description: "Business income, futures and options, and intraday trades."}
    - {name: capital_gains, type: money, required: true, additivity: non_additive, description: "After the year's own capital losses, and before the section 112A exemption."}
    - {name: other_sources, type: money, required: true, additivity: non_additive, description: "Interest, dividends and other income."}
    - {name: losses_set_off, type: money, required: true, additivity: non_additive, description: "The year's losses under other heads, and earlier years' losses."}
    - {name: gross_total_income, type: money, required: true, additivity: non_additive, description: "The heads less those losses."}
    - {name: deduction_80c, type: money, required: true, additivity: non_additive, description: "With 80CCC and 80CCD(1)."}
    - {name: deduction_80ccd_1b, type: money, required: true, additivity: non_additive, description: "One's own NPS."}
    - {name: deduction_80ccd_2, type: money, required: true, additivity: non_additive, description: "The employer's NPS."}
    - {name: deduction_80d, type: money, required: true, additivity: non_additive, description: "Health insurance."}
    - {name: deduction_80tt, type: money, required: true, additivity: non_additive, description: "80TTA, or from 60, 80TTB."}
    - {name: deduction_other, type: money, required: true, additivity: non_additive, description: "As stated, such as 80E and 80G."}
    - {name: deductions, type: money, required: true, additivity: non_additive, description: "Their total, as far as the income at the slabs reaches."}
    - {name: total_income, type: money, required: true, additivity: non_additive, description: "Rounded to ten rupees."}
    - {name: special_income, type: money, required: true, additivity: non_additive, description: "The part of it under sections 111A, 112 and 112A."}
    - {name: basic_exemption_used, type: money, required: true, additivity: non_additive, description: "Unused basic exemption that came off those gains."}
    - {name: slab_tax, type: money, required: true, additivity: non_additive, description: "On the rest of the income, by the slabs."}
    - {name: special_tax, type: money, required: true, additivity: non_additive, description: "On those gains, after it and the section 112A exemption."}
    - {name: rebate, type: money, required: true, additivity: non_additive, description: "Section 87A, with its marginal relief."}
    - {name: surcharge, type: money, required: true, additivity: non_additive, description: "After its cap and its marginal relief."}
    - {name: surcharge_relief, type: money, required: true, additivity: non_additive, description: "That relief."}
    - {name: cess, type: money, required: true, additivity: non_additive, description: "On the tax and the surcharge."}
    - {name: tax, type: money, required: true, additivity: non_additive, description: "After rebate, surcharge and cess; before credits and rounding."}
    - {name: foreign_tax_credit, type: money, required: true, additivity: non_additive, description: "By Rule 128."}
    - {name: tds, type: money, required: true, additivity: non_additive, description: "Tax deducted."}
    - {name: assumed_tds, type: money, required: true, additivity: non_additive, description: "What an employer is taken to deduct while only take-home pay is known."}
    - {name: tcs, type: money, required: true, additivity: non_additive, description: "Tax collected."}
    - {name: advance_tax, type: money, required: true, additivity: non_additive, description: "Paid within the year."}
    - {name: self_assessment_tax, type: money, required: true, additivity: non_additive, description: "Paid after it."}
    - {name: interest_234b, type: money, required: true, additivity: non_additive, description: "For too little advance tax, to the as-of date."}
    - {name: interest_234c, type: money, required: true, additivity: non_additive, description: "For instalments that were short."}
    - {name: payable, type: money, required: true, additivity: non_additive, description: "Rounded to ten rupees. Negative for a refund."}
    - {name: is_cheaper, type: boolean, required: true, description: "Whether its tax is the lower. Of equals, the new regime is."}
    - {name: is_chosen, type: boolean, required: true, description: "Whether other tables go by it: the regime in the settings, else the cheaper."}
    - {name: itr_form, required: true, description: "ITR-1, ITR-2 or ITR-3, by the income and assets that are known."}
    - {name: is_complete, type: boolean, required: true, description: False if a head lacks evidence. The figures then cover what is known.}
    - {name: notes, description: "One on each line: missing, disputed or assumed, then the column that it is about, then the note."}
