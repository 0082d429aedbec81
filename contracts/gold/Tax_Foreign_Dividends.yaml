version: 1.0.0
dataset: Tax_Foreign_Dividends
layer: gold
domain: tax
grain: one row per person, day, account, foreign instrument and kind of payment
description: Foreign dividends and interest, and the tax withheld, for Schedules FSI and TR and Form 67.
publication_order: 2370
inputs: [silver.f_Tax_Events, silver.d_Investment_Master]
external_logic: {entrypoint: "pfetl_assets.finance.tax.schedules.foreign_accounts:foreign_dividends"}
primary_key: [person, date, account, isin, kind]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, required: true, description: The financial year.}
    - {name: date, type: date, description: The day of payment.}
    - {name: account, description: The broker account.}
    - {name: isin, description: "The instrument, or CASH."}
    - {name: kind, description: dividend or interest.}
    - {name: name, required: true, description: Its name.}
    - {name: country, description: As in d_Investment_Master.}
    - {name: currency, required: true, description: The currency that it was paid in.}
    - {name: amount_local, type: money, required: true, additivity: non_additive, description: "Before tax, in that currency."}
    - {name: foreign_tax_local, type: money, required: true, additivity: non_additive, description: "Tax withheld, in that currency."}
    - {name: tt_rate, type: price, additivity: non_additive, description: "SBI's TT buying rate at the end of the month before. If null, the rupees are at the payment's own rate."}
    - {name: tt_date, type: date, description: The day of that rate.}
    - {name: amount, type: money, additivity: additive, description: "Before tax, in rupees."}
    - {name: foreign_tax, type: money, additivity: additive, description: "Tax withheld, in rupees."}
