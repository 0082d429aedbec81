"""Where the money came from and went."""

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum, ratio
from pfetl_assets.finance.books.marts.monthly_flows import CATEGORY, MONTH, with_averages
from pfetl_assets.settings import Settings

# A card is paid for spending already made, so paying it is operating.
_TRANSFER_LINES = {
    "card": "card_payments",
    "investment": "investing",
    "illiquid": "investing",
    "loan": "financing",
}
_LINES = ("receipts", "payments", "card_payments", "investing", "financing", "other_transfers", "adjustments")


def income_breakdown(
    f_income_transactions: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    w_monthly_flows: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    return _breakdown(f_income_transactions, w_monthly_flows, settings).join(
        d_income_subcategory, CATEGORY, maintain_order="left"
    )


def expense_breakdown(
    f_expense_transactions: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    w_monthly_flows: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    return _breakdown(f_expense_transactions, w_monthly_flows, settings).join(
        d_expense_subcategory, CATEGORY, maintain_order="left"
    )


def _breakdown(entries: pl.DataFrame, flows: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Every subcategory in use has a row in every month of the ledger."""
    amount = pl.col("amount")
    totals = entries.group_by(*CATEGORY, MONTH).agg(amount.sum(), entries=pl.len())
    return (
        flows.drop_nulls("income")
        .select("month", "fy", "is_provisional")
        .join(entries.select(CATEGORY).unique(), how="cross")
        .join(totals, ["month", *CATEGORY], "left")
        .with_columns(amount.fill_null(ZERO), pl.col("entries").fill_null(0))
        .pipe(with_averages, ["amount"], settings.budget.smoothing_months, by=CATEGORY)
        .with_columns(
            trailing_average="average_amount",
            year_to_date=amount.cum_sum().over("fy", *CATEGORY),
            share=ratio(amount, amount.sum().over("month")),
        )
    )


def activity_summary(
    wealth_asset_breakdown: pl.DataFrame,
    f_journal: pl.DataFrame,
    d_account: pl.DataFrame,
    w_monthly_flows: pl.DataFrame,
) -> pl.DataFrame:
    """The direct method. Flows come from the postings and balances from the accounts, so each checks the other."""
    in_use = f_journal.filter(
        pl.col("source").is_in(["ledger", "statement"]), pl.col("account_kind") != "transit"
    )
    listed = pl.concat([in_use["account"], d_account.filter(evidence="ledger")["account"]]).unique()
    ledger = wealth_asset_breakdown.filter(pl.col("account").is_in(listed.implode())).sort("month")
    counts = pl.col("is_in_net_worth")
    counted_before = counts.shift().over("account").fill_null(counts)
    cash = (
        ledger.filter(role="cash")
        .with_columns(is_closing=counted_before & ~counts)
        .filter(counts | pl.col("is_closing"))
    )
    balances = cash.group_by("month").agg(
        opening_cash=known_sum("opening_balance"),
        closing_cash=known_sum(pl.col("closing_balance").filter(counts)),
        written_off=known_sum(pl.col("closing_balance").filter("is_closing")),
        exchange_effect=pl.col("revaluation").sum(),
    )
    explained = pl.sum_horizontal(*_LINES, "exchange_effect", ignore_nulls=False)
    return (
        w_monthly_flows.select("month", "closing_date", "is_provisional")
        .join(balances, "month", maintain_order="left")
        .join(_cash_lines(f_journal, cash, d_account), "month", "left", maintain_order="left")
        .with_columns(pl.col(_LINES).fill_null(ZERO))
        .with_columns(adjustments=pl.col("adjustments") - pl.col("written_off"))
        .with_columns(
            operating=pl.sum_horizontal("receipts", "payments", "card_payments"),
            unreconciled=pl.col("closing_cash") - pl.col("opening_cash") - explained,
        )
    )


def _cash_lines(journal: pl.DataFrame, cash: pl.DataFrame, accounts: pl.DataFrame) -> pl.DataFrame:
    roles = accounts["account", "role"].iter_rows()
    by_account = {account: _TRANSFER_LINES[role] for account, role in roles if role in _TRANSFER_LINES}
    transfer = pl.col("other_account").replace_strict(
        by_account, default="other_transfers", return_dtype=pl.String
    )
    flow = pl.col("flow")
    other = flow.replace_strict({"income": "receipts", "expense": "payments"}, default="adjustments")
    return (
        journal.filter(flow != "currency")
        .with_columns(MONTH, line=pl.when(flow.str.starts_with("transfer")).then(transfer).otherwise(other))
        .join(cash, ["month", "account"], "semi")
        .group_by("month")
        .agg(pl.col("amount").filter(line=line).sum().alias(line) for line in _LINES)
    )


def efficiency(
    w_monthly_flows: pl.DataFrame, wealth_asset_breakdown: pl.DataFrame, core_monthly_fact: pl.DataFrame
) -> pl.DataFrame:
    income, spending = (pl.when(pl.col(name) > 0).then(name) for name in ("income", "average_spending"))
    return (
        w_monthly_flows.join(emergency_funds(wealth_asset_breakdown), "month", "left", maintain_order="left")
        .join(
            core_monthly_fact.select("month", "savings", "assets", "liabilities", "liquid_assets"),
            "month",
            maintain_order="left",
        )
        .with_columns(
            savings_rate=ratio(pl.col("savings"), income),
            investment_rate=ratio(pl.col("invested"), income),
            passive_share=ratio(pl.col("passive_income"), income),
            months_of_cover=ratio(pl.col("emergency_fund"), spending),
            months_of_liquid_cover=ratio(pl.col("liquid_assets"), spending),
            debt_ratio=ratio(pl.col("liabilities"), pl.when(pl.col("assets") > 0).then("assets")),
        )
    )


def emergency_funds(accounts: pl.DataFrame) -> pl.DataFrame:
    """Cash and deposits that are not locked, less what is owed on cards."""
    ready = accounts.filter(((pl.col("role") == "cash") & pl.col("is_liquid")) | (pl.col("role") == "card"))
    return ready.group_by("month").agg(emergency_fund=known_sum("market_value"))
