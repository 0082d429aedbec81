version: 1.0.0
dataset: r_Opening_Balances
layer: bronze
domain: household
grain: one row per opening balance
description: Hand-kept opening balances of ledger accounts.
publication_order: 112
extraction_attribute: raw_opening_balances
sync_category: opening_balances
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: zuid}
    - {name: zassetuid, description: "The account's uid."}
    - {name: ztxdatestr, description: The date.}
    - {name: zamount, description: The signed balance in the main currency; debts are negative.}
    - {name: zamountaccount, description: "The balance in the account's currency."}
    - {name: zamountsub}
    - {name: zcurrencyuid}
    - {name: zdo_type, description: "7 balance raised, 8 balance lowered."}
    - {name: zcontent}
    - {name: z_pk}
    - {name: zdate}
    - {name: zutime}
    - {name: zcategoryuid}
    - {name: ztoassetuid}
    - {name: ztxuidfee}
    - {name: ztxuidtrans}
