version: 1.0.0
dataset: r_Macro_Parameters
layer: bronze
domain: market
grain: one row per financial year
description: Hand-kept inflation and interest rates. Its tax rates are not a source of tax law.
publication_order: 116
extraction_attribute: raw_macro_parameters
sync_category: macro_parameters
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: fy, description: As in 2024-25.}
    - {name: fy_start_date}
    - {name: fy_end_date}
    - {name: debt_mf_cutoff_date}
    - {name: inflation_rate, description: A fraction.}
    - {name: risk_free_rate, description: A fraction.}
    - {name: estimated_ordinary_income_tax_rate}
    - {name: equity_ltcg_exemption}
    - {name: equity_listed_ltcg}
    - {name: equity_listed_stcg}
    - {name: equity_unlisted_ltcg}
    - {name: equity_unlisted_stcg}
    - {name: gold_ltcg}
    - {name: gold_stcg}
    - {name: debt_mf_pre_cutoff_ltcg}
    - {name: debt_mf_pre_cutoff_stcg}
    - {name: debt_mf_post_cutoff_ltcg}
    - {name: debt_mf_post_cutoff_stcg}
    - {name: other_debt_ltcg}
    - {name: other_debt_stcg}
    - {name: default_ltcg}
    - {name: default_stcg}
    - {name: remarks}
