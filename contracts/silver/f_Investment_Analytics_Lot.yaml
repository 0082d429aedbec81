version: 1.0.0
dataset: f_Investment_Analytics_Lot
layer: silver
domain: investments
grain: one row per closing date and open lot
description: Each open lot's value, gain and benchmark shadow, and the tax that selling it that day would bring.
publication_order: 1760
inputs:
  - silver.w_Lot_Movements
  - silver.w_Closing_Prices
  - silver.f_Investment_Benchmark_Data
  - silver.f_Currency_FX_Rates
  - silver.d_Calendar
  - silver.d_Investment_Master
  - silver.d_Currency
  - silver.d_Tax_Rules
  - silver.w_Values_2018
  - silver.f_TT_Buying_Rates
external_logic: {entrypoint: "pfetl_assets.finance.tax.open_lots:open_lots"}
include: [source_row]
model:
  fields:
    - {name: closing_date, type: date, required: true, description: "A month-end, or the as-of date."}
    - {name: person, required: true, description: The account's owner.}
    - {name: account, required: true, description: The broker account.}
    - {name: isin, required: true, description: The instrument.}
    - {name: lot, type: long, required: true, description: "The lot's number, which it keeps through splits and transfers."}
    - {name: queue, type: long, required: true, description: "Within an account and instrument, the lowest is sold first."}
    - {name: origin, required: true, description: "buy, vest or bonus; surplus or missing_history if its cost is unknown."}
    - {name: acquired_on, type: date, description: The day from which it counts as held; null if unknown.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: Units left.}
    - {name: cost, type: money, additivity: semi_additive, description: "What they cost, with charges; null if unknown."}
    - {name: market_value, type: money, additivity: semi_additive, description: At the last price and rate known.}
    - {name: price_date, type: date, description: The day of that price.}
    - {name: unrealized_gain, type: money, additivity: semi_additive, description: Market value less cost.}
    - {name: asset_gain, type: money, additivity: semi_additive, description: The part of it that is not from the exchange rate.}
    - {name: currency_gain, type: money, additivity: semi_additive, description: The part of it that is from the exchange rate.}
    - {name: benchmark_value, type: money, additivity: semi_additive, description: What its cost would have become in the benchmark.}
    - {name: term, description: "short or long, if sold that day."}
    - {name: days_to_long_term, type: int, additivity: non_additive, description: 0 once it is long-term; null if it never will be.}
    - {name: section, description: "The section that would tax the gain, or slab."}
    - {name: rate, type: "decimal(6,4)", additivity: non_additive, description: The rate that would apply.}
    - {name: taxable_gain, type: money, additivity: semi_additive, description: "The gain after grandfathering and indexation, if the whole holding were sold."}
    - {name: tax_if_sold, type: money, additivity: semi_additive, description: "That gain at that rate, with cess, before set-off and exemption. Negative for a loss."}
    - {name: status, required: true, description: "Of that estimate, as in f_Tax_Events."}
