version: 1.0.0
dataset: f_Investment_Dividends
layer: silver
domain: investments
grain: one row per dividend, or part of a trust's payout
description: Dividends on holdings, with the tax withheld abroad.
publication_order: 1525
inputs: [silver.w_Orders, silver.w_Instrument_References, silver.d_Investment_Master, silver.d_Currency, silver.f_Currency_FX_Rates, silver.w_Shared_Holdings, silver.w_Folio_Balances]
primary_key: sequence
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.trades:trades", args: {sides: [dividend, interest, exempt_dividend, repayment]}}
include: [source_row]
model:
  fields:
    - {name: sequence, type: long, description: Its place in order among dividends.}
    - {name: date, type: date, required: true, description: The day of payment.}
    - {name: account, required: true, description: The broker account.}
    - {name: person, required: true, description: The account's owner.}
    - {name: isin, required: true, description: The instrument.}
    - {name: side, required: true, description: "dividend; or interest, exempt_dividend or repayment, as a trades file says."}
    - {name: currency, required: true, description: The currency that it was paid in.}
    - {name: amount_local, type: money, required: true, additivity: non_additive, description: "Before tax, in that currency."}
    - {name: foreign_tax_local, type: money, required: true, additivity: non_additive, description: "Tax withheld, in that currency."}
    - {name: fx_rate, type: price, required: true, additivity: non_additive, description: "The rate to the base currency: the statement's own, else that day's."}
    - {name: amount, type: money, required: true, additivity: additive, description: Before tax.}
    - {name: foreign_tax, type: money, required: true, additivity: additive, description: Tax withheld.}
quality:
  row_rules:
    - name: dividend_rate_is_known
      sql: currency IS NULL OR fx_rate IS NOT NULL
      severity: block
      category: completeness
      description: Every foreign dividend has an exchange rate.
      message: No rate from {currency} to {base} is known on or before {date}. Add Yahoo Finance's daily history of {currency}{base}=X to the inbox as {currency}{base}=X.csv, or give the dividend an fx_rate.
    - name: tax_is_within_the_dividend
      sql: foreign_tax_local <= amount_local
      category: consistency
      message: foreign_tax "{foreign_tax_local}" is more than the dividend of {amount_local}. The price is the dividend for one unit, before tax.
