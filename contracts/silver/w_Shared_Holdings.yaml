version: 1.0.0
dataset: w_Shared_Holdings
layer: silver
domain: investments
grain: one row per broker account and fund that a CAS shows too, and per folio of a summary
description: Funds that are in both a CAS and another file. They count once.
publication_order: 1495
inputs: [silver.w_Orders, silver.w_Holdings, silver.w_Folio_Balances, silver.w_Instrument_References]
primary_key: [account, isin, cas_account, folio]
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.shared_funds:shared_holdings"}
model:
  fields:
    - {name: account, description: The broker account.}
    - {name: isin, description: The fund.}
    - {name: cas_account, required: true, description: The CAS's account.}
    - {name: folio, required: true, description: The folio that the broker's later orders join.}
    - {name: cas_from, type: date, required: true, description: The first day that a CAS covers.}
    - {name: cas_to, type: date, required: true, description: The last.}
    - {name: folios, type: long, required: true, additivity: non_additive, description: How many folios of that account have the fund.}
    - {name: unmatched_orders, type: long, required: true, additivity: additive, description: The broker's orders in a CAS's period that it does not show.}
    - {name: is_summary, type: boolean, required: true, description: "Whether only a summary shows the folio, in which case the broker's files count instead."}
quality:
  row_rules:
    - name: cas_shows_the_brokers_orders
      sql: unmatched_orders = 0
      severity: warn
      category: consistency
      description: A CAS shows every order that it replaces.
      message: "The CAS of {cas_account} lacks {unmatched_orders} of the orders for {isin} in {account}, and only the CAS counts. If they are in another folio, add that folio's CAS."
    - name: shared_holding_is_certain
      sql: account = cas_account OR is_summary
      severity: warn
      category: consistency
      description: A fund is tied to a CAS by its PAN, and not only by equal units.
      message: "{isin} in {account} matches folio {folio} of {cas_account}, so it counts once, there. If they are two people's, list the accounts under [people]."
