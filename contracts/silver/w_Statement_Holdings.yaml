version: 1.0.0
dataset: w_Statement_Holdings
layer: silver
domain: investments
grain: one row per statement date, account and instrument
description: What brokers' statements say was held, summed over folios and lots. The source row is the largest of them.
publication_order: 1530
inputs: [silver.w_Holdings, silver.w_Instrument_References, silver.w_Trades, silver.d_Investment_Master, silver.d_Currency, silver.f_Currency_FX_Rates]
primary_key: [date, account, isin]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.statements:statement_holdings"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, description: The day that the statement is as on.}
    - {name: account, description: The broker account.}
    - {name: isin, description: The instrument.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: Units held.}
    - {name: external_quantity, type: quantity, required: true, additivity: semi_additive, description: "Of those, the units bought elsewhere, which this broker's orders lack."}
    - {name: is_external, type: boolean, required: true, description: Whether any folio was bought elsewhere.}
    - {name: price, type: price, additivity: non_additive, description: "As stated, else the largest folio's value divided by its units."}
    - {name: value, type: money, additivity: semi_additive, description: The market value.}
    - {name: cost, type: money, additivity: semi_additive, description: "What it cost, if stated."}
    - {name: currency, required: true, description: The currency of its figures.}
    - {name: fx_rate, type: price, additivity: non_additive, description: That day's rate to the base currency.}
    - {name: is_partial, type: boolean, required: true, description: Whether it is a depository's row for an account that may hold more.}
    - {name: source, required: true, description: The kind of file.}
quality:
  row_rules:
    - {references: {field: isin, table: silver.d_Investment_Master}, category: integrity}
    - name: holding_rate_is_known
      sql: fx_rate IS NOT NULL OR currency = 'INR'
      severity: block
      category: completeness
      description: Every foreign holding has an exchange rate.
      message: No rate from {currency} to {base} is known on or before {date}. Add Yahoo Finance's daily history of {currency}{base}=X to the inbox as {currency}{base}=X.csv.
    - name: demat_holdings_count_once
      sql: rival IS NULL
      severity: warn
      category: consistency
      description: No demat account that counts apart has an instrument that another account has too.
      message: '{isin} is in {account} and in {rival}, which have too little in common to be taken for one account. If they are one, it counts twice: set account = "{account}" for the files of {rival}.'
