version: 1.0.0
dataset: Investment_Portfolio_Summary
layer: gold
domain: investments
grain: one row per month and instrument that is held or has a target, and one per asset class with a target that has other accounts or no holding
description: Each holding's weight against its target, the amount that would rebalance it, and the gain and loss that sales could book.
publication_order: 2200
inputs: [silver.f_Investment_Analytics_Lot, silver.w_Lot_Movements, silver.w_Values_2018, silver.d_Investment_Master, gold.Wealth_Asset_Breakdown, silver.d_Account]
external_logic: {entrypoint: "pfetl_assets.finance.planning.allocation:portfolio_summary"}
model:
  fields:
    - {name: month, type: date, required: true, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "Its last day, or the as-of date."}
    - {name: asset_class, required: true, description: "The instrument's class, or unclassified."}
    - {name: isin, description: "The instrument. Null for the class's deposits, schemes and other accounts, or for money to put into a new holding."}
    - {name: name, description: Its name.}
    - {name: quantity, type: quantity, required: true, additivity: semi_additive, description: "Units held, in all accounts."}
    - {name: market_value, type: money, additivity: semi_additive, description: Null if there is no price or exchange rate.}
    - {name: weight, type: double, additivity: semi_additive, description: Its share of the portfolio. Null if any holding's value is unknown.}
    - {name: target, type: double, additivity: semi_additive, description: "Its own target, else its part by value of its class's. Null without targets."}
    - {name: drift, type: double, additivity: semi_additive, description: Weight less target.}
    - {name: rebalance_amount, type: money, additivity: semi_additive, description: "To buy, or if negative to sell, before tax. A month's amounts add up to zero."}
    - {name: harvestable_gain, type: money, additivity: semi_additive, description: "The largest section 112A gain that FIFO sales could book, without locked units. Null if no lot's gain is known."}
    - {name: harvestable_loss, type: money, additivity: semi_additive, description: "The largest net loss that they could book instead. Positive."}
quality:
  row_rules:
    - name: targets_are_valid
      sql: fault IS NULL
      severity: block
      category: validity
      description: Every target names a known asset class or instrument, and instruments' targets fit within their class's.
      message: "In pfetl.toml, {fault}"
