version: 1.0.0
dataset: m_Financial_Rules
layer: meta
domain: meta
grain: one row per rule and subject
description: What was decided about each account, category and instrument, and why.
publication_order: 9050
inputs: [silver.d_Account, silver.w_Balance_Entries, silver.d_Income_Subcategory, silver.d_Expense_Subcategory, silver.d_Investment_Master, silver.w_Broker_Accounts]
external_logic:
  entrypoint: pfetl_assets.finance.rules_applied:financial_rules
model:
  fields:
    - {name: rule, type: string, required: true, description: "What was decided, such as role or tax_type."}
    - {name: subject, type: string, required: true, description: "The account, category or instrument."}
    - {name: value, type: string, description: The decision.}
    - {name: reason, type: string, description: What it was decided by.}
