version: 1.0.0
dataset: w_Uncovered_Months
layer: silver
domain: household
grain: one row per month and active account whose evidence does not cover it
description: Why a month is provisional.
publication_order: 1355
inputs: [silver.w_Coverage, silver.w_Movements, silver.d_Asset_Subcategory, silver.d_Calendar]
external_logic: {entrypoint: "pfetl_assets.finance.household.coverage:uncovered_months"}
primary_key: [month, account]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: account, description: The account.}
    - {name: ends, type: date, required: true, description: The last day of its evidence.}
