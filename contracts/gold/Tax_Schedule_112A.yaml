version: 1.0.0
dataset: Tax_Schedule_112A
layer: gold
domain: tax
grain: one row per person, financial year and line of the schedule
description: Long-term sales under section 112A, in the portal's columns and whole rupees. A sale with no known purchase is not here, nor a buyback that is taxed as a dividend.
publication_order: 2340
inputs: [silver.f_Tax_Events]
external_logic: {entrypoint: "pfetl_assets.finance.tax.schedules.section_112a:schedule_112a"}
primary_key: [person, fy, line]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: line, type: int, description: Its place in the schedule.}
    - {name: acquired, required: true, description: "Column 1a: BE if acquired by 31 January 2018, else AE."}
    - {name: transferred, required: true, description: "Column 1b: BE if sold before 23 July 2024, else AE."}
    - {name: isin, required: true, description: "Column 2. INNOTREQUIRD if acquired is AE; INNOTAVAILAB if there is no Indian ISIN."}
    - {name: name, required: true, description: "Column 3, in letters, digits and spaces. CONSOLIDATED if acquired is AE."}
    - {name: quantity, type: "decimal(24,4)", additivity: non_additive, description: Column 4; null if acquired is AE.}
    - {name: sale_price, type: "decimal(24,4)", additivity: non_additive, description: "Column 5, the average; null if acquired is AE."}
    - {name: consideration, type: "decimal(18,0)", required: true, additivity: additive, description: "Column 6: the sale value."}
    - {name: tax_cost, type: "decimal(18,0)", required: true, additivity: additive, description: "Column 7: the higher of 8 and 9."}
    - {name: actual_cost, type: "decimal(18,0)", required: true, additivity: additive, description: "Column 8: cost with charges."}
    - {name: grandfathered_value, type: "decimal(18,0)", additivity: additive, description: "Column 9: the lower of 6 and 11."}
    - {name: price_2018, type: "decimal(24,4)", additivity: non_additive, description: "Column 10: the value on 31 January 2018 of one unit as sold; 0 if unknown, and null if acquired is AE."}
    - {name: value_2018, type: "decimal(18,0)", additivity: additive, description: "Column 11: 4 times 10."}
    - {name: expenses, type: "decimal(18,0)", required: true, additivity: additive, description: "Column 12: the sales' charges."}
    - {name: deductions, type: "decimal(18,0)", required: true, additivity: additive, description: "Column 13: 7 plus 12."}
    - {name: balance, type: "decimal(18,0)", required: true, additivity: additive, description: "Column 14: 6 less 13."}
