version: 1.0.0
dataset: d_Macro_Parameters
layer: silver
domain: market
grain: one row per financial year in the macro parameters file
description: "Inflation and the risk-free rate, as the user keeps them."
publication_order: 1270
inputs: [bronze.r_Macro_Parameters]
primary_key: [fy]
external_logic:
  entrypoint: pfetl_assets.finance.macro:parameters
include: [source_row]
model:
  fields:
    - {name: fy, type: string, description: "The financial year, as in 2024-25."}
    - {name: inflation_rate, type: double, additivity: non_additive, description: "The year's inflation, as a fraction."}
    - {name: risk_free_rate, type: double, additivity: non_additive, description: "The year's risk-free rate, as a fraction."}
quality:
  row_rules:
    - regex_match: {field: fy, pattern: "^[0-9]{4}-[0-9]{2}$"}
      category: validity
      message: FY "{fy}" is not a financial year. Write it like 2024-25.
    - range: {field: inflation_rate, min: -0.5, max: 1}
      category: validity
      message: Inflation_Rate {inflation_rate} is not a fraction. Write 5% as 0.05.
    - range: {field: risk_free_rate, min: -0.5, max: 1}
      category: validity
      message: Risk_Free_Rate {risk_free_rate} is not a fraction. Write 5% as 0.05.
