version: 1.0.0
dataset: w_Coverage
layer: silver
domain: household
grain: one row per account and unbroken period of evidence
description: The days for which each account's entries are known.
publication_order: 1350
inputs: [silver.d_Asset_Subcategory, bronze.r_Statements, silver.w_Bank_Entries, silver.w_Bank_Accounts]
external_logic: {entrypoint: "pfetl_assets.finance.household.coverage:coverage"}
model:
  fields:
    - {name: account, required: true, description: The account.}
    - {name: covered_from, type: date, required: true, description: The first day.}
    - {name: covered_to, type: date, required: true, description: The last day.}
