version: 1.0.0
dataset: Cashflow_Activity_Summary
layer: gold
domain: household
grain: one row per month
description: A direct-method cash flow statement for the cash accounts that ledgers and statements move. Money coming in is positive.
publication_order: 2030
inputs: [gold.Wealth_Asset_Breakdown, silver.f_Journal, silver.d_Account, silver.w_Monthly_Flows]
external_logic: {entrypoint: "pfetl_assets.finance.books.marts.cash_flow:activity_summary"}
primary_key: [month]
model:
  fields:
    - {name: month, type: date, description: The month's first day.}
    - {name: closing_date, type: date, required: true, description: "The month's last day, or the as-of date."}
    - {name: is_provisional, type: boolean, required: true, description: "Whether the month is unfinished, or an active account's evidence does not cover it."}
    - {name: opening_cash, type: money, additivity: semi_additive, description: The previous month's closing cash.}
    - {name: receipts, type: money, required: true, additivity: additive, description: Income received in cash accounts.}
    - {name: payments, type: money, required: true, additivity: additive, description: Expenses paid from them.}
    - {name: card_payments, type: money, required: true, additivity: additive, description: Transfers with credit cards.}
    - {name: operating, type: money, required: true, additivity: additive, description: "Receipts, payments and card payments."}
    - {name: investing, type: money, required: true, additivity: additive, description: Transfers with investment and illiquid accounts.}
    - {name: financing, type: money, required: true, additivity: additive, description: Transfers with loans.}
    - {name: other_transfers, type: money, required: true, additivity: additive, description: "Transfers with cash accounts outside the totals, money in transit, and legs with no partner."}
    - {name: adjustments, type: money, additivity: additive, description: "Opening balances, balance adjustments, stated values, and what was left in an account when it was deleted."}
    - {name: exchange_effect, type: money, additivity: additive, description: The change that exchange rates made to foreign cash.}
    - {name: closing_cash, type: money, additivity: semi_additive, description: The cash accounts' balances.}
    - {name: unreconciled, type: money, additivity: additive, description: "Closing cash, less opening cash and every flow. It must be zero."}
quality:
  row_rules:
    - name: cash_flow_reconciles
      sql: unreconciled IS NULL OR unreconciled = 0
      severity: block
      category: consistency
      description: Each month's flows explain the change in its cash balances.
      message: The cash balances of {month} differ from its flows by {unreconciled}. Check that month's entries for an amount that differs between the account's currency and the ledger's.
