version: 1.0.0
dataset: w_Unrecorded_Sales
layer: silver
domain: tax
grain: one row per account and financial year with sales that only a broker's report knows
description: Such a year's tax is incomplete, since a report is never a source of sales.
publication_order: 1767
inputs: [silver.w_Broker_Gains, silver.w_Trades]
external_logic: {entrypoint: "pfetl_assets.finance.tax.broker_reports:unrecorded_sales"}
primary_key: [account, fy]
include: [source_row]
model:
  fields:
    - {name: account, description: The broker account.}
    - {name: fy, description: The financial year.}
    - {name: date, type: date, required: true, description: The day of the first such sale.}
    - {name: last_date, type: date, required: true, description: The day of the last.}
    - {name: sales, type: int, required: true, additivity: additive, description: Counted by share and day.}
quality:
  row_rules:
    - name: reported_sales_have_orders
      sql: sales = 0
      severity: warn
      category: completeness
      description: Every sale of shares in a broker's P&L or capital gains report is among the trades.
      message: This report has sales from {date} to {last_date} that no order history has ({sales} in all), so the tax for {fy} leaves them out. Add the order history of {account} for those days.
