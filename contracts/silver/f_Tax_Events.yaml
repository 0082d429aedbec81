version: 1.0.0
dataset: f_Tax_Events
layer: silver
domain: tax
grain: one row per sale and lot, payout, closed future or option, or owner's part of income or tax paid in the journal
description: Every event that bears on a return, with the rule applied and each step from the actual to the taxable amount.
publication_order: 1750
inputs:
  - silver.f_Investment_Realized_Events
  - silver.w_Lot_Movements
  - silver.f_Investment_Dividends
  - silver.f_Journal
  - silver.d_Income_Subcategory
  - silver.d_Expense_Subcategory
  - silver.d_Account_Owner
  - silver.d_Investment_Master
  - silver.d_Currency
  - silver.d_Tax_Rules
  - silver.w_Values_2018
  - silver.f_TT_Buying_Rates
  - silver.f_Investment_Market_Data
  - silver.w_Corporate_Actions
  - silver.f_Broker_Cash
  - silver.f_Derivative_Lots
  - silver.f_Currency_FX_Rates
  - silver.f_Stated_Income
external_logic: {entrypoint: "pfetl_assets.finance.tax.events:tax_events"}
primary_key: event
include: [tax_event, source_row]
model:
  fields:
    - {name: event, type: long, description: Its place in date order.}
    - {name: realized_event, type: long, description: Its event in f_Investment_Realized_Events.}
    - {name: holder, description: "The spouse who holds it, if it is taxed as the giver's."}
    - {name: item, description: "The item of the return that a journal's entry is, as in f_Tax_Items."}
    - {name: payee, description: Who paid that entry.}
    - {name: isin, description: The instrument.}
    - {name: quantity, type: quantity, additivity: non_additive, description: Units sold.}
    - {name: acquired_on, type: date, description: The day from which they count as held.}
    - {name: term, description: "short, long or intraday."}
    - {name: section, description: "The section of the 1961 Act, or slab."}
    - {name: rate, type: "decimal(6,4)", additivity: non_additive, description: "The rate, before cess. Null for ledger income."}
    - {name: consideration, type: money, additivity: additive, description: "The sale value for tax, before charges."}
    - {name: expenses, type: money, additivity: additive, description: The sale's charges.}
    - {name: actual_cost, type: money, additivity: additive, description: "Cost with charges, and with any loss that bonus stripping moved into it."}
    - {name: value_2018, type: money, additivity: additive, description: "A grandfathered lot's value on 31 January 2018."}
    - {name: tax_cost, type: money, additivity: additive, description: Cost after grandfathering or indexation.}
    - {name: ignored_loss, type: money, additivity: additive, description: The loss that bonus stripping ignores.}
    - {name: tax, type: money, additivity: additive, description: "The taxable amount at the rate, with cess, before set-off and exemption. Negative for a loss."}
    - {name: foreign_tax, type: money, additivity: additive, description: Withheld abroad from a dividend or from interest.}
    - {name: currency, description: That of a sale or a payout.}
    - {name: amount_local, type: money, additivity: non_additive, description: "A payout before tax, in that currency."}
    - {name: foreign_tax_local, type: money, additivity: non_additive, description: "The tax withheld from it, in that currency."}
    - {name: fx_method, description: "How a foreign amount became rupees: convert_each_leg, convert_gain, or trade_rates if no SBI rate is known."}
    - {name: tt_rate, type: price, additivity: non_additive, description: SBI's TT buying rate at the end of the month before.}
    - {name: tt_date, type: date, description: The day of that rate.}
    - {name: gain_converted, type: money, additivity: additive, description: "A foreign gain by the method convert_gain, before indexation."}
    - {name: gain_each_leg, type: money, additivity: additive, description: "A foreign gain by the method convert_each_leg, before indexation."}
quality:
  row_rules:
    - name: values_of_2018_are_known
      sql: status != 'missing_2018_value'
      severity: warn
      category: completeness
      description: Every grandfathered lot that was sold has a value for 31 January 2018.
      message: "{description} sold on {date} was held on 31 January 2018, and that day's price is unknown, so the tax for {fy} may be too high. Add NSE's price file of that day, or give {isin_2018} an fmv_2018 in an instruments file: the price as traded that day, not adjusted for later splits or bonuses."
    - name: no_sale_on_the_anniversary
      sql: NOT is_on_anniversary
      severity: warn
      category: accuracy
      description: No sale falls on the day on which its holding period ends, whose term is disputed.
      message: "{description} sold on {date} was sold on the anniversary of its purchase. It is taken as short-term; a High Court has held such a sale long-term."
    - name: no_action_is_missing
      sql: status != 'action_may_be_missing'
      severity: warn
      category: completeness
      description: No share that was sold fell while it was held as it would by a split, bonus or demerger that no file lists.
      message: "{description} had fallen sharply by {fell_on}, with no corporate action known, so {fy} is incomplete. Add NSE's corporate actions, or the split, bonus or demerger. If the fall was real, give its price of {fell_on} in a hand-kept prices file."
    - name: payouts_are_divided
      sql: NOT COALESCE(is_undivided, FALSE)
      severity: warn
      category: accuracy
      description: Each payout of a REIT or an InvIT is given in its parts.
      message: All of the payout of {description} on {date} is taxed as a dividend. Its notice divides it. Enter the parts in a trades file, with the sides interest, dividend, exempt_dividend and repayment.
    - name: tax_types_are_sure
      sql: NOT is_first_sale OR COALESCE(tax_type_source, '') != 'mandate'
      severity: warn
      category: accuracy
      description: No fund that was sold has a tax type that rests on what such funds usually hold.
      message: "{description} is taxed as {tax_type}, by what it usually holds. Its factsheet says how it is taxed. Give that as its tax_type in an instruments file."
    - name: income_has_a_rate
      sql: status != 'missing_rate'
      severity: warn
      category: completeness
      description: All foreign interest has an exchange rate.
      message: No rate for {currency} is known on {date}, so {fy} leaves out this interest. Add SBI's rates.
