version: 1.0.0
dataset: Tax_Upcoming_Long_Term
layer: gold
domain: tax
grain: one row per open lot that turns long-term soon
description: Lots that turn long-term within tax.long_term_notice_days of the as-of date, and what waiting would save at today's price.
publication_order: 2410
inputs: [silver.f_Investment_Analytics_Lot, silver.d_Investment_Master, silver.d_Tax_Rules]
external_logic: {entrypoint: "pfetl_assets.finance.planning.upcoming:upcoming_long_term"}
model:
  fields:
    - {name: person, required: true, description: The account's owner.}
    - {name: account, required: true, description: The broker account.}
    - {name: isin, required: true, description: The instrument.}
    - {name: name, required: true, description: Its name.}
    - {name: lot, type: long, required: true, description: The lot's number.}
    - {name: acquired_on, type: date, required: true, description: The day from which it counts as held.}
    - {name: long_term_on, type: date, required: true, description: The first day on which a sale is long-term.}
    - {name: days_to_long_term, type: int, required: true, additivity: non_additive, description: From the as-of date.}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Units left.}
    - {name: market_value, type: money, additivity: additive, description: At the last price and rate known.}
    - {name: taxable_gain, type: money, additivity: additive, description: If sold on the as-of date. Negative for a loss.}
    - {name: tax_now, type: money, additivity: additive, description: "That gain at the short-term rate, with cess, before set-off."}
    - {name: tax_after_waiting, type: money, additivity: additive, description: "The same gain at the long-term rate, with cess, before set-off and exemption."}
    - {name: tax_saved, type: money, additivity: additive, description: "The difference. Negative for a loss, which is worth more while it is short-term."}
