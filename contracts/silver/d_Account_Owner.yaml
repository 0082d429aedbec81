version: 1.0.0
dataset: d_Account_Owner
layer: silver
domain: household
grain: one row per asset or debt and owner
description: "Each person's share of each account."
publication_order: 1713
inputs: [silver.d_Account]
external_logic: {entrypoint: "pfetl_assets.finance.books.accounts:account_owners"}
primary_key: [account, person]
model:
  fields:
    - {name: account, description: See d_Account.}
    - {name: person, description: An owner.}
    - {name: share, type: "decimal(7,6)", required: true, additivity: non_additive, description: An account's shares add up to 1.}
