version: 1.0.0
dataset: Wealth_Retirement
layer: gold
domain: household
grain: one row per retirement account and its share or scheme, as last stated
description: "A provident fund by its employee's, employer's and pension shares, and a pension account by scheme and unit."
publication_order: 2005
inputs: [silver.f_Retirement_Entries, silver.d_Account]
external_logic: {entrypoint: "pfetl_assets.finance.books.evidence.retirement:retirement_holdings"}
primary_key: [account, part]
include: [source_row]
model:
  fields:
    - {name: account, description: See d_Account.}
    - {name: part, description: "employee, employer or pension; or an NPS scheme's name."}
    - {name: person, description: The account's owner.}
    - {name: scheme, required: true, description: epf or nps.}
    - {name: date, type: date, required: true, description: The day of the figures.}
    - {name: units, type: quantity, additivity: non_additive, description: Of an NPS scheme.}
    - {name: nav, type: price, additivity: non_additive, description: Of one of those units.}
    - {name: amount, type: money, additivity: additive, description: In rupees.}
    - {name: is_in_net_worth, type: boolean, required: true, description: "False for EPF's pension share, which buys a pension and cannot be drawn."}
