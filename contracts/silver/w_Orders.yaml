version: 1.0.0
dataset: w_Orders
layer: silver
domain: investments
grain: one row per executed order
description: Orders from every source, as each file gives them. Repeats from overlapping downloads count once.
publication_order: 960
inputs: [bronze.r_Manual_Trades, bronze.r_CAS, bronze.r_Statements]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.orders:orders"}
include: [source_row]
transformations:
  - filter: in_scope
  - deduplicate:
      on: key
      sort_by: [amount_inr, fx_rate, _artifact_id]  # a copy that states rupees wins
      on_conflict: fail
      compare: [date, side, isin, quantity, price, amount, charges, to_account, foreign_tax]
model:
  fields:
    - {name: source, required: true, description: The kind of file.}
    - {name: account, required: true, description: "The broker account; `manual` for a hand-kept row that names none."}
    - {name: order_id, description: "The broker's id, if it gives one."}
    - {name: date, type: date, required: true, description: The day of execution.}
    - {name: time, description: "The time of execution, as in 14:05:00, if the source gives one."}
    - {name: side, required: true, description: "buy or sell; in a hand-kept file also vest, dividend, interest, exempt_dividend, repayment, transfer, gift, buyback or redemption; in a CAS also merger."}
    - {name: status, required: true, description: Always executed. Cancelled and rejected orders are filtered out.}
    - {name: isin, description: "The ISIN, if the source gives one."}
    - {name: name, description: The instrument as the source spells it.}
    - {name: ticker, description: "The exchange symbol, if the source gives one."}
    - {name: quantity, type: quantity, required: true, additivity: non_additive, description: Units; positive on both sides.}
    - {name: price, type: price, additivity: non_additive, description: "For one unit, if stated."}
    - {name: amount, type: money, additivity: non_additive, description: "The whole order before charges, in its currency, if stated."}
    - {name: charges, type: money, additivity: non_additive, description: "In the order's currency, if stated."}
    - {name: currency, description: "Null for a hand-kept row that names none, which is in its instrument's currency."}
    - {name: fx_rate, type: price, additivity: non_additive, description: "Rupees for one unit of the currency, if stated."}
    - {name: amount_inr, type: money, additivity: additive, description: "A foreign order's amount in rupees, if stated."}
    - {name: charges_inr, type: money, additivity: additive, description: "A foreign order's charges in rupees, if stated."}
    - {name: to_account, description: The account that receives a transfer or gift.}
    - {name: folio, description: "The folio or the stock plan's lot, which has a queue of its own."}
    - {name: to_folio, description: The folio that receives a gift or merger in a CAS.}
    - {name: to_isin, description: The scheme that a merger in a CAS gives.}
    - {name: to_quantity, type: quantity, additivity: non_additive, description: The units that it gives.}
    - {name: to_name, description: That scheme's name.}
    - {name: foreign_tax, type: money, additivity: non_additive, description: "Tax withheld from a dividend, in its currency."}
    - {name: _quantity_tolerance, type: quantity, description: How far the file's rounding may have moved the quantity.}
    - {name: _exchange_day, type: date, description: "The day at the exchange, if the file has another time zone."}
    - {name: _position, type: long, description: Rises with execution order within one file.}
quality:
  row_rules:
    - accepted_values: {field: side, values: [buy, sell, vest, dividend, interest, exempt_dividend, repayment, transfer, gift, buyback, redemption, merger]}
      category: validity
    - name: merger_is_from_a_cas
      sql: side IS NULL OR side != 'merger' OR to_quantity IS NOT NULL
      category: validity
      message: A merger is no trade. Enter it in a corporate actions file.
    - accepted_values: {field: status, values: [executed]}
      category: validity
      message: 'The order status "{status}" is unknown. If the order was filled, enter the units that were filled in a hand-kept trades file with the account {account}, and accept this row.'
    - regex_match: {field: time, pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]$'}
      category: validity
      message: 'time "{time}" is not a time of day. Write it as 14:05:00.'
    - regex_match: {field: currency, pattern: '^[A-Z]{3}$'}
      category: validity
      message: 'currency "{currency}" is not a three-letter code, such as INR or USD.'
    - name: names_an_instrument
      sql: isin IS NOT NULL OR name IS NOT NULL OR ticker IS NOT NULL
      category: completeness
      message: The row names no instrument. Give its ISIN.
    - name: has_a_price
      sql: price IS NOT NULL OR amount IS NOT NULL OR side IN ('transfer', 'gift', 'merger')
      category: completeness
      message: The row has neither a price nor an amount.
    - name: quantity_is_positive
      sql: quantity IS NULL OR quantity > 0
      category: validity
      message: 'quantity "{quantity}" is not above zero. A sale has a positive quantity and the side sell.'
    - name: fx_rate_is_positive
      sql: fx_rate IS NULL OR fx_rate > 0
      category: validity
      message: 'fx_rate "{fx_rate}" is not above zero. Leave it empty to use that day''s rate.'
    - {range: {field: price, min: 0}, category: validity}
    - {range: {field: amount, min: 0}, category: validity}
    - {range: {field: charges, min: 0}, category: validity}
    - {range: {field: amount_inr, min: 0}, category: validity}
    - {range: {field: charges_inr, min: 0}, category: validity}
    - {range: {field: foreign_tax, min: 0}, category: validity}
    - name: transfer_has_a_destination
      sql: side IS NULL OR side != 'transfer' OR to_account IS NOT NULL
      category: completeness
      message: A transfer needs a to_account. Units that leave the household are a gift.
    - name: destination_is_another_account
      sql: to_account IS NULL OR ((to_account != account OR to_folio IS NOT NULL) AND side IN ('transfer', 'gift'))
      category: consistency
      message: 'to_account "{to_account}" belongs only on a transfer or gift, and must differ from account.'
    - name: foreign_tax_is_on_a_dividend
      sql: foreign_tax IS NULL OR foreign_tax = 0 OR side IN ('dividend', 'interest')
      category: consistency
      message: 'foreign_tax "{foreign_tax}" belongs only on a dividend. Put other fees under charges.'
    - name: charges_are_on_a_trade
      sql: charges IS NULL OR charges = 0 OR side NOT IN ('transfer', 'gift', 'dividend', 'interest', 'exempt_dividend', 'repayment')
      category: consistency
      message: 'charges "{charges}" on a {side} are no part of any cost or gain. Leave the cell empty.'
    - name: orders_raise_no_doubt
      sql: doubt IS NULL
      severity: warn
      category: accuracy
      description: No order's own figures, or its file's, leave it in doubt.
      message: "{doubt}"
