version: 1.0.0
dataset: d_Asset_Subcategory
layer: silver
domain: household
grain: one row per account
description: "The assets and debts of d_Account."
publication_order: 1715
inputs: [silver.d_Account]
primary_key: [account]
external_logic: {entrypoint: "pfetl_assets.finance.books.accounts:assets_and_debts"}
include: [source_row]
model:
  fields:
    - {name: account, type: string, description: "The name; a repeated one gets a number, as in Cash (2)."}
    - {name: account_group, type: string, required: true, description: The group; see d_Asset_Category.}
    - {name: role, type: string, required: true, description: "cash, card, investment, loan or illiquid."}
    - {name: is_liquid, type: boolean, required: true, description: "Whether it can be spent within days, as cash and investments can."}
    - {name: is_investable, type: boolean, required: true, description: "Whether it counts towards financial independence, as debts and retirement funds do and property does not."}
    - {name: person, type: string, required: true, description: "Whose it is, by the people setting."}
    - {name: currency, type: string, required: true, description: The currency in which the account keeps its balance.}
    - {name: first_entry_on, type: date, description: The day of its first entry or opening balance that is not zero; null if it is unused.}
    - {name: status, type: string, required: true, description: "live, hidden, deleted, or unknown if entries name it and the ledger does not list it."}
    - {name: is_in_totals, type: boolean, required: true, description: "False if the user left it out of the ledger's totals, and so of net worth."}
    - {name: closed_on, type: date, description: "For a deleted or unknown account, the day of its last entry, from which it is outside net worth."}
