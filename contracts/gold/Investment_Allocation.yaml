version: 1.0.0
dataset: Investment_Allocation
layer: gold
domain: investments
grain: one row per month and asset class that is held or has a target
description: Everything owned by asset class, each with its weight against its target and the amount that would rebalance it.
publication_order: 2210
inputs: [gold.Investment_Portfolio_Summary, gold.Wealth_Asset_Breakdown, silver.d_Account]
external_logic: {entrypoint: "pfetl_assets.finance.planning.allocation:class_allocation"}
primary_key: [month, asset_class]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "Its last day, or the as-of date."}
    - {name: asset_class, description: "The class, or unclassified."}
    - {name: market_value, type: money, additivity: semi_additive, description: Null if any holding's is unknown.}
    - {name: in_accounts, type: money, required: true, additivity: semi_additive, description: "The part of it in deposits, schemes and other accounts."}
    - {name: share_of_assets, type: double, additivity: semi_additive, description: Its share of everything owned.}
    - {name: weight, type: double, additivity: semi_additive, description: "Its share of what the targets cover, which is the holdings and the accounts of classes with a target. Without targets, of everything."}
    - {name: target, type: double, additivity: semi_additive, description: From the settings. Null without targets.}
    - {name: drift, type: double, additivity: semi_additive, description: Weight less target.}
    - {name: rebalance_amount, type: money, additivity: semi_additive, description: "To buy, or if negative to sell, before tax. A month's amounts add up to zero."}
quality:
  row_rules:
    - name: held_classes_have_targets
      sql: NOT is_overlooked
      severity: warn
      category: completeness
      description: If any asset class has a target, every class held on the as-of date has one.
      message: '"{asset_class}" is held and has no target, so rebalancing sells all of it. Give it one under [allocation.classes] in pfetl.toml, even if it is 0.'
