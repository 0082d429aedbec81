version: 1.0.0
dataset: w_Ledger_Tax
layer: silver
domain: tax
grain: one row per ledger entry of income, or of tax paid ahead
description: The ledger's share of f_Tax_Events.
publication_order: 1740
inputs: [silver.f_Income_Transactions, silver.f_Expense_Transactions, silver.d_Income_Subcategory, silver.d_Expense_Subcategory, silver.d_Asset_Subcategory]
external_logic: {entrypoint: "pfetl_assets.finance.tax.events:ledger_tax"}
include: [tax_event, source_row]
