version: 1.0.0
dataset: d_Tax_Rules
layer: silver
domain: tax
grain: one row per rule and tax type
description: Holding periods and rates by class and date. Of the rules that match a sale, the highest precedence applies.
publication_order: 1600
external_logic:
  entrypoint: pfetl_assets.reference.tax_law:capital_gains_rules
primary_key: [rule, tax_type]
model:
  fields:
    - {name: rule, type: string, description: "Its name, which tax events carry."}
    - {name: tax_type, type: string, description: The class of instrument.}
    - {name: precedence, type: int, required: true, description: Higher wins.}
    - {name: kind, type: string, description: "buyback, redemption or intraday; null if it covers any disposal."}
    - {name: sold_from, type: date, description: The first day of sale that it covers; null if open.}
    - {name: sold_until, type: date, description: The last day of sale that it covers; null if open.}
    - {name: bought_from, type: date, description: The first day of purchase that it covers; null if open.}
    - {name: held_months, type: int, additivity: non_additive, description: The shortest holding that it covers; null if any.}
    - {name: months, type: int, additivity: non_additive, description: Calendar months to exceed for a long-term gain; null if always short-term.}
    - {name: short_section, type: string, required: true, description: "The section of the 1961 Act for a short-term gain, or slab."}
    - {name: short_rate, type: "decimal(6,4)", additivity: non_additive, description: Null means the person's slab rate.}
    - {name: long_section, type: string, description: The section for a long-term gain.}
    - {name: long_rate, type: "decimal(6,4)", additivity: non_additive, description: The long-term rate.}
    - {name: is_indexed, type: boolean, required: true, description: Whether a long-term lot's cost is indexed.}
    - {name: unindexed_cap, type: "decimal(6,4)", additivity: non_additive, description: The tax is at most this rate on the gain without indexation.}
    - {name: is_dividend, type: boolean, required: true, description: "Whether the proceeds are taxed as a dividend, and the cost is a capital loss."}
    - {name: exemption, type: money, additivity: non_additive, description: The section 112A gains that are untaxed in a year that ends under this rule.}
    - {name: cess, type: "decimal(6,4)", required: true, additivity: non_additive, description: As a share of the tax.}
