version: 1.0.0
dataset: d_Investment_Master
layer: silver
domain: investments
grain: one row per instrument that is traded, held, received in a corporate action or listed in the instruments file
description: Every instrument, with its tax type and the labels that holdings are grouped by. The instruments file overrides what is inferred.
publication_order: 1420
inputs:
  - silver.w_Instrument_References
  - silver.w_Instrument_Lines
  - silver.w_Instrument_Mapping
  - silver.d_Investment_Benchmark_Master
  - silver.w_Action_Lines
  - silver.w_Orders
  - silver.w_Holdings
  - bronze.r_NSE_Symbols
  - bronze.r_Manual_Instruments
  - bronze.r_Manual_Prices
  - bronze.r_Manual_Actions
  - bronze.r_Benchmark_Mapping
  - bronze.r_MF_ISIN_Mapping
primary_key: isin
external_logic: {entrypoint: "pfetl_assets.finance.investments.instruments.master:investment_master"}
model:
  fields:
    - {name: isin, description: "The ISIN; US:<ticker> for a US share with none known."}
    - {name: name, required: true, description: "From the instruments file, else the latest statement, else the ISIN database."}
    - {name: ticker, description: Its exchange symbol or Yahoo ticker.}
    - {name: tax_type, description: The class that decides holding periods and rates.}
    - {name: tax_type_source, description: "instruments_file, benchmark_mapping, or inferred from the isin, name or category; mandate if from what such a fund usually holds."}
    - {name: asset_class, description: "equity, debt, hybrid, gold, silver, real_estate or the user's own; null if unknown."}
    - {name: instrument_type, description: "share, fund, etf, reit or bond."}
    - {name: subtype, description: "A fund's category, such as Flexi Cap."}
    - {name: sector, description: "The user's label, if any."}
    - {name: industry, description: "The user's label, if any."}
    - {name: geo, description: Domestic or Foreign.}
    - {name: country, description: "Where the money is invested; null for a fund that invests in several."}
    - {name: currency, description: The currency of its prices.}
    - {name: benchmark, description: "The index that it is compared with. Every instrument has a default."}
    - {name: fmv_2018, type: price, additivity: non_additive, description: "The price on 31 January 2018, if the instruments file gives it."}
    - {name: is_listed, type: boolean, required: true, description: "Whether it trades on an exchange, as shares, ETFs, REITs and bonds do."}
    - {name: is_elss, type: boolean, required: true, description: Whether it is a tax-saving fund with a three-year lock-in.}
    - {name: amfi_code, description: A fund's AMFI scheme code.}
quality:
  row_rules:
    - name: isin_not_null
      not_null: isin
      severity: block
      category: completeness
      description: Every instrument that is traded or held has an ISIN.
      message: 'No ISIN is known for "{name}". {remedy}'
    - name: tax_type_not_null
      sql: isin IS NULL OR typo IS NOT NULL OR tax_type IS NOT NULL
      severity: block
      category: completeness
      description: Every instrument has a tax type, stated or inferred.
      message: |-
        The tax_type of {isin} cannot be inferred. {remedy}
        isin,name,tax_type
        {line}
        For a fund, see "taxation" in its factsheet. At least 65% in Indian shares: equity_fund. Over 65% in debt: debt_fund. 35 to 65% in Indian shares: hybrid_fund. Gold, overseas or other funds' units: other_fund. An ETF of debt is listed_debt_fund, and one of gold or overseas shares is listed_other_fund.
        The other types are listed_equity, rights_entitlement, foreign_equity, reit, listed_bond and gold_bond.
    - name: isin_is_known
      sql: isin IS NULL OR isin NOT LIKE 'US:%'
      severity: warn
      category: completeness
      description: Every US share has an ISIN, and does not go by its ticker.
      message: |-
        No ISIN is known for {ticker}, so it is called {isin}. To give it one, add this to an instruments file:
        isin,name,tax_type,ticker
        {ticker_line}
        Then write the ISIN in place of {isin} in any hand-kept prices and corporate actions.
    - name: isin_is_valid
      sql: typo IS NULL
      severity: block
      category: validity
      description: No ISIN is mistyped. Each has twelve characters and a check digit that fits.
      message: '{column} "{isin}" is not a valid ISIN: {typo}'
    - name: isin_is_not_a_label
      sql: NOT COALESCE(is_label, FALSE)
      severity: warn
      category: validity
      description: No instrument goes by a label of the user's in place of an ISIN.
      message: '"{isin}" is no ISIN, so it counts as an instrument apart. If it has an ISIN, write that in its place.'
    - {references: {field: benchmark, table: silver.d_Investment_Benchmark_Master}, category: integrity}
