version: 1.0.0
dataset: Tax_Year_Summary
layer: gold
domain: tax
grain: one row per person and financial year
description: Each year's capital gains, their set-off and exemption, and their part in the whole tax of Tax_Computation.
publication_order: 2300
inputs: [silver.f_Tax_Events, silver.w_Lot_Movements, silver.f_Investment_Reconciliation_Events, silver.w_Unrecorded_Sales, silver.d_Tax_Rules, silver.d_Currency, silver.f_Tax_Items]
external_logic: {entrypoint: "pfetl_assets.finance.tax.summaries:year_summary"}
primary_key: [person, fy]
model:
  fields:
    - {name: person, description: The taxpayer.}
    - {name: fy, description: The financial year.}
    - {name: slab_rate, type: "decimal(6,4)", required: true, additivity: non_additive, description: The marginal rate from the settings.}
    - {name: short_term_gain, type: money, additivity: additive, description: "Net for the year, before set-off."}
    - {name: long_term_gain, type: money, additivity: additive, description: "Net for the year, before set-off and exemption."}
    - {name: loss_brought_forward, type: money, additivity: semi_additive, description: Capital losses of earlier years still usable at its start.}
    - {name: earlier_loss_used, type: money, additivity: additive, description: The part of them that was set off.}
    - {name: exemption_limit, type: money, additivity: additive, description: The year's section 112A exemption.}
    - {name: exemption_used, type: money, additivity: additive, description: The part of it that was used.}
    - {name: capital_gains_tax, type: money, additivity: additive, description: "At each gain's own rate, with slab_rate for the slabs. It is before unused basic exemption, rebate, surcharge and cess, and so is a step and not what is owed."}
    - {name: regime, description: "The regime in the settings, else the cheaper; null in a year with no rules."}
    - {name: whole_tax, type: money, additivity: additive, description: That regime's tax in Tax_Computation.}
    - {name: whole_tax_on_gains, type: money, additivity: additive, description: What the year's capital gains add to it.}
    - {name: cess, type: money, additivity: additive, description: On the capital-gains tax.}
    - {name: loss_carried_forward, type: money, additivity: semi_additive, description: "Capital losses usable in the next year, earlier years' included. Positive."}
    - {name: short_term_loss_carried_forward, type: money, additivity: semi_additive, description: The short-term part of them.}
    - {name: loss_lapsed, type: money, additivity: additive, description: Capital losses whose eighth year this was.}
    - {name: speculative_gain, type: money, additivity: additive, description: "Net, from intraday trades. It is business income."}
    - {name: speculative_tax, type: money, additivity: additive, description: "On that gain less earlier intraday losses, at the slab rate, before cess."}
    - {name: speculative_loss_carried_forward, type: money, additivity: semi_additive, description: Intraday losses usable in the next year.}
    - {name: dividend_income, type: money, additivity: additive, description: "Dividends on holdings, and buybacks taxed as dividends. The ledger may record the same ones."}
    - {name: foreign_tax, type: money, additivity: additive, description: Withheld abroad from those dividends.}
    - {name: ledger_income, type: money, additivity: additive, description: "The ledger's income, without exempt income and gains; null if it has no entry."}
    - {name: tax_credits, type: money, additivity: additive, description: TDS and advance tax in the ledger.}
    - {name: is_complete, type: boolean, required: true, description: "False if a sale lacks its purchase or its 2018 value, units vanished from a statement, or a broker's report has a sale that the trades lack. The figures then cover what is known."}
