version: 1.0.0
dataset: w_Instrument_References
layer: silver
domain: investments
grain: one row per way in which orders, statements and corporate actions refer to an instrument
description: The ISIN that each name or ticker was resolved to, and how. The source row is its latest mention.
publication_order: 1400
inputs: [silver.w_Orders, silver.w_Holdings, silver.w_Instrument_Lines, silver.w_Instrument_Mapping, bronze.r_MF_ISIN_Mapping, silver.w_Action_Lines, bronze.r_NSE_Symbols, bronze.r_NSE_Prices]
external_logic: {entrypoint: "pfetl_assets.finance.investments.instruments.references:instrument_references"}
include: [source_row]
model:
  fields:
    - {name: stated_isin, description: "The ISIN, if the source gives one."}
    - {name: name, description: The instrument as the source spells it.}
    - {name: ticker, description: "The symbol, if the source gives one."}
    - {name: currency, description: "The currency, if the source gives one."}
    - {name: isin, description: "The resolved ISIN, or null if none was found."}
    - {name: isin_source, description: "stated, instruments_file, mf_isin_mapping, benchmark_mapping, other_orders, scheme_name, nse_symbol, company_name, ticker, corporate_action or ambiguous."}
    - {name: on_exchange, type: boolean, required: true, description: Whether a broker's file shows it traded or held on an exchange.}
    - {name: category, description: The broker's category for a fund.}
    - {name: subcategory, description: The broker's subcategory for a fund.}
    - {name: last_seen, type: date, description: The day of its latest mention.}
