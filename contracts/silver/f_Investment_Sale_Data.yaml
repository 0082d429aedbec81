version: 1.0.0
dataset: f_Investment_Sale_Data
layer: silver
domain: investments
grain: one row per sale
description: Every sale, buyback or redemption of a share, fund or other instrument, from all brokers and hand-kept files.
publication_order: 1520
inputs: [silver.w_Trades, silver.d_Investment_Master]
primary_key: sequence
external_logic: {entrypoint: "pfetl_assets.finance.investments.evidence.trades:sales"}
include: [trade, source_row]
quality:
  row_rules:
    - {references: {field: isin, table: silver.d_Investment_Master}, category: integrity}
