version: 1.0.0
dataset: m_Market_Coverage
layer: meta
domain: market
grain: one row per series and run of business days in one state
description: Which days of market history are complete, and every gap. Holidays are left out.
publication_order: 9085
inputs: [silver.w_Market_Series, silver.w_Priced_Periods]
external_logic: {entrypoint: "pfetl_assets.warehouse.coverage:market_coverage"}
primary_key: [series, first_day]
model:
  fields:
    - {name: series, description: "An ISIN, a benchmark, a currency pair or SBI's rate."}
    - {name: asset, required: true, description: "The market asset that fetches it: navs, shares, benchmarks or fx."}
    - {name: name, required: true, description: In words.}
    - {name: state, required: true, description: "complete, missing, failed, skipped, or open for the last few days."}
    - {name: reason, description: Why it failed or was skipped.}
    - {name: first_day, type: date, description: The run's first day.}
    - {name: last_day, type: date, required: true, description: Its last.}
    - {name: days, type: int, required: true, additivity: additive, description: Trading days in it.}
quality:
  row_rules:
    - name: history_has_no_gaps
      sql: state NOT IN ('missing', 'failed') AND NOT (state = 'skipped' AND days > 5 AND reason = 'nothing published')
      severity: warn
      category: completeness
      description: Every series has a price for each trading day on which it was held.
      message: "{name} has no price from {first_day} to {last_day} ({state}). {reason}"
