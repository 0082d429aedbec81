"""Each month's income and spending by their traits, and the averages that budgets and forecasts rest on."""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide
from pfetl_assets.finance.books.kinds import SCHEMES
from pfetl_assets.finance.books.marts.facts import categorised
from pfetl_assets.finance.books.overrides import overridden
from pfetl_assets.finance.calendar import closings
from pfetl_assets.settings import Settings

CATEGORY = ["category", "subcategory"]
MONTH = pl.col("date").dt.month_start().alias("month")
_AVERAGED = ("cash_income", "earnings", "spending", "living", "core_living", "instalments")
INSTALMENT_WORDS = r"(?i)\b(emis?|instal+ments?|loans?|mortgage)\b"
_QUIET_DAYS = 92  # an account with no entry for this long before its evidence ends is dormant
_LATE_START_DAYS = 7  # evidence that begins later than this in a month has missed some of it


def books_begin(postings: pl.DataFrame) -> pl.Expr:
    """The first day of any ledger or statement. With none it is null, and no month is after it."""
    return pl.lit(postings.filter(pl.col("source").is_in(["ledger", "statement"]))["date"].min(), pl.Date)


def monthly_flows(
    f_journal: pl.DataFrame,
    d_account: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    w_coverage: pl.DataFrame,
    d_calendar: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Amounts are null before a ledger or statement begins, and zero in a later month with no entries."""
    amount, is_cash = pl.col("amount"), ~pl.col("is_non_cash")
    is_return = pl.col("is_dividend") | pl.col("is_interest") | (pl.col("tax_head") == "capital_gains")
    income = (
        categorised(f_journal, "income")
        .join(d_income_subcategory, on=CATEGORY)
        .group_by(MONTH)
        .agg(
            income=amount.sum(),
            cash_income=amount.filter(is_cash).sum(),
            earnings=amount.filter(~is_return).sum(),
            passive_income=amount.filter(
                is_return | (pl.col("tax_head") == "house_property"), ~pl.col("is_active")
            ).sum(),
        )
    )
    is_worded = pl.concat_str(CATEGORY, separator=" ").str.contains(INSTALMENT_WORDS)
    is_instalment = pl.col("loan").is_not_null() | is_worded
    # A ledger's instalments are taken to be for its loans. A statement's are, only where the books tied them.
    unknown = f_journal.filter(pl.col("question").is_in(["unknown_loan", "early_instalment"]))[
        "entry"
    ].implode()
    is_untied = pl.col("entry").is_in(unknown) | (pl.col("loan").is_null() & (pl.col("rule") != "ledger"))
    expense = (
        categorised(f_journal, "expense")
        .join(d_expense_subcategory, on=CATEGORY)
        .group_by(MONTH)
        .agg(
            expense=amount.sum(),
            spending=amount.filter(is_cash).sum(),
            core_spending=amount.filter(is_cash, "is_core").sum(),
            living=amount.filter(is_cash, ~is_instalment).sum(),
            core_living=amount.filter(is_cash, "is_core", ~is_instalment).sum(),
            instalments=amount.filter(is_cash, is_instalment, is_untied).sum(),
        )
    )
    invested = (
        _investing(f_journal, d_account, d_income_subcategory).group_by(MONTH).agg(invested=amount.sum())
    )
    months = closings(d_calendar)
    unrated = f_journal.filter(question="no_rate").select(MONTH, account="other_account")
    waiting = (
        pl.concat([_uncovered(months, w_coverage, f_journal, d_account, settings), unrated])
        .group_by("month")
        .agg(waiting_for=pl.col("account").unique().sort().str.join(", "))
    )
    for totals in (income, expense, invested, waiting):
        months = months.join(totals, "month", "left", maintain_order="left")
    has_begun = pl.col("closing_date") >= books_begin(f_journal.filter(pl.col("flow") != "opening"))
    amounts = pl.col(*income.columns[1:], *expense.columns[1:], "invested")
    is_unfinished = pl.col("closing_date") < pl.col("month").dt.month_end()
    months = months.with_columns(
        pl.when(has_begun).then(amounts.fill_null(ZERO)),
        is_provisional=is_unfinished | pl.col("waiting_for").is_not_null(),
    )
    return with_averages(months, _AVERAGED, settings.budget.smoothing_months)


def with_averages(
    months: pl.DataFrame, names: Sequence[str], window: int, by: Sequence[str] = ()
) -> pl.DataFrame:
    """Adds `average_<name>` and `months_averaged`, over the latest complete months up to each row's own."""
    group = [pl.col(name) for name in by] or [pl.lit(0)]
    counts = ~pl.col("is_provisional") & pl.col(names[0]).is_not_null()
    complete = (
        months.filter(counts)
        .sort("month")
        .with_columns(months_averaged=(pl.int_range(pl.len()) + 1).clip(upper_bound=window).over(group))
    )

    def average(name: str) -> pl.Expr:
        total = pl.col(name).cum_sum()
        recent = (total - total.shift(window, fill_value=ZERO)).over(group)
        return rounded(wide(recent) / pl.col("months_averaged")).alias(f"average_{name}")

    averages = complete.select("month", *by, "months_averaged", *map(average, names))
    return months.sort("month", *by).join_asof(averages, on="month", by=by or None, check_sortedness=False)


def _investing(journal: pl.DataFrame, accounts: pl.DataFrame, income: pl.DataFrame) -> pl.DataFrame:
    """Money put into investments, deposits and schemes, less what came out, whether or not a statement shows it."""
    is_saving = pl.col("is_investable") & pl.col("role").is_in(["investment", "illiquid"])
    invests = accounts.filter("is_in_totals", is_saving | pl.col("kind").is_in(["deposit", *SCHEMES]))
    is_outside = (pl.col("rule") == "outside") & (pl.col("source") == "trades")
    moved = journal.filter(pl.col("flow").str.starts_with("transfer") | is_outside)
    pay = categorised(journal, "income").join(
        income.filter("is_active"), CATEGORY, "semi"
    )  # an employer's PF share
    return pl.concat(rows.join(invests, "account", "semi").select("date", "amount") for rows in (moved, pay))


def _uncovered(
    months: pl.DataFrame,
    coverage: pl.DataFrame,
    journal: pl.DataFrame,
    accounts: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Each month, with each active account whose evidence stops short of it or has a gap in it."""
    stated = {name: overridden("accounts", settings.accounts, [name]) for name in set(coverage["account"])}
    is_active = {name: found["is_active"].value for name, found in stated.items() if "is_active" in found}
    last_entries = (
        journal.filter(pl.col("source") != "rates").group_by("account").agg(last=pl.col("date").max())
    )
    is_dormant = pl.col("ends") - pl.col("last") > pl.duration(days=_QUIET_DAYS)
    is_expected = pl.coalesce(
        pl.col("account").replace_strict(is_active, default=None, return_dtype=pl.Boolean),
        pl.col("status").is_in(["live", "hidden"]) & ~is_dormant,
    )
    expected = (
        coverage.group_by("account")
        .agg(begins=pl.col("covered_from").min(), ends=pl.col("covered_to").max())
        .join(accounts.select("account", "status"), on="account")
        .join(last_entries, on="account")
        .select("account", "begins", "ends", is_expected=is_expected)
    )
    month, month_end = pl.col("month"), pl.col("month").dt.month_end()
    is_prompt = pl.col("begins") - month <= pl.duration(days=_LATE_START_DAYS)
    first = pl.when(is_prompt).then(pl.max_horizontal(month, "begins")).otherwise(month)
    last = pl.when("is_expected").then(month_end).otherwise(pl.min_horizontal(month_end, "ends"))
    needed = (
        months.join(expected, how="cross")
        .filter(pl.col("begins") <= month_end)
        .with_columns(first=first, last=last)
        .filter(pl.col("first") <= pl.col("last"))
    )
    covered = needed.join(coverage, on="account").filter(
        pl.col("covered_from") <= pl.col("first"), pl.col("last") <= pl.col("covered_to")
    )
    return needed.join(covered, ["month", "account"], "anti").select("month", "account")
