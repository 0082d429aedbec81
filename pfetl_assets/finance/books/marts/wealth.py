"""Balances and net worth: sums over the journal, and what prices add to the holdings' cost."""

import polars as pl

from pfetl_assets.decimals import NO_MONEY, ZERO, known_sum, rounded, wide
from pfetl_assets.finance.books.accounts import IS_REAL
from pfetl_assets.finance.books.kinds import counts_on
from pfetl_assets.finance.books.marts.monthly_flows import MONTH, books_begin
from pfetl_assets.finance.calendar import closings
from pfetl_assets.finance.currency import base_currency
from pfetl_assets.finance.macro import price_level
from pfetl_assets.settings import Settings

# Each column of an account's month, with the flows that it adds up and its sign.
FLOWS = {
    "income": (["income"], 1),
    "expense": (["expense"], -1),
    "transfers_in": (["transfer_in"], 1),
    "transfers_out": (["transfer_out"], -1),
    "adjustments": (["opening", "adjustment"], 1),
    "gains": (["gain"], 1),
    "revaluation": (["currency"], 1),
}
_VALUE = pl.col("market_value")
# A loss on holdings lowers assets; it is owed to nobody.
_IS_DEBT = ((_VALUE < 0) & (pl.col("role") != "investment")).fill_null(False)
WORTH = {
    "net_worth_book": known_sum(pl.col("closing_balance").filter("is_in_net_worth")),
    "net_worth_market": known_sum(_VALUE),
    "assets": known_sum(_VALUE.filter(~_IS_DEBT)),
    "liabilities": -_VALUE.filter(_IS_DEBT).sum(),
    "liquid_assets": known_sum(_VALUE.filter(~_IS_DEBT, "is_liquid")),
    "foreign_exposure": known_sum("foreign_exposure"),
}


def asset_breakdown(
    f_journal: pl.DataFrame,
    d_account: pl.DataFrame,
    d_calendar: pl.DataFrame,
    d_currency: pl.DataFrame,
    w_positions: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
) -> pl.DataFrame:
    base = base_currency(d_currency)
    balances = _with_stated(_balances(f_journal, d_account, closings(d_calendar)), w_balance_entries)
    # A stated value is the market value already.
    gain = pl.when(pl.col("stated_on").is_null(), "has_holdings").then("unrealized").otherwise(NO_MONEY)
    is_foreign = pl.col("currency") != base
    exposure = pl.when("has_holdings").then("foreign_holdings").otherwise(NO_MONEY) + pl.when(
        is_foreign, ~pl.col("is_in_their_currency").fill_null(False)
    ).then("closing_balance").otherwise(NO_MONEY)

    def counted(amount: pl.Expr) -> pl.Expr:
        return pl.when("is_in_net_worth").then(amount).otherwise(NO_MONEY)

    valued_on = pl.coalesce("stated_on", "price_date")
    return (
        balances.join(_holdings(w_positions, w_broker_accounts, balances, base), ["month", "account"], "left")
        .filter(_is_shown())
        .with_columns(
            source=pl.when(kind="holdings")
            .then(pl.lit("holdings"))
            .when(evidence="stated")
            .then(pl.lit("balances"))
            .otherwise(pl.lit("ledger")),
            closing_balance_local=pl.when(is_foreign)
            .then("closing_balance_local")
            .otherwise("closing_balance"),
            unrealized_gain=counted(gain),
            unrealized_currency_gain=counted(
                pl.when(pl.col("stated_on").is_null(), "has_holdings").then("from_rates").otherwise(NO_MONEY)
            ),
            market_value=counted(pl.col("closing_balance") + gain),
            holdings_value=pl.when("has_holdings").then("holdings_value").otherwise(NO_MONEY),
            foreign_exposure=counted(exposure),
            valued_on=valued_on,
            value_age_days=(pl.col("closing_date") - valued_on).dt.total_days(),
        )
        .sort("month", "account")
    )


def _balances(journal: pl.DataFrame, accounts: pl.DataFrame, months: pl.DataFrame) -> pl.DataFrame:
    amount = pl.col("amount")
    flows = journal.group_by("account", MONTH).agg(
        **{
            name: amount.filter(pl.col("flow").is_in(own)).sum() * sign for name, (own, sign) in FLOWS.items()
        },
        change=amount.sum(),
        change_local=pl.col("amount_local").sum(),
        has_postings=True,
    )
    listed = accounts.filter(
        IS_REAL, (pl.col("status") != "deleted") | pl.col("first_entry_on").is_not_null()
    )
    return (
        months.join(listed, how="cross")
        .join(flows, on=["account", "month"], how="left")
        .with_columns(pl.col(*FLOWS, "change", "change_local").fill_null(ZERO))
        .sort("month", "account")
        .with_columns(
            closing_balance=pl.col("change").cum_sum().over("account"),
            closing_balance_local=pl.col("change_local").cum_sum().over("account"),
            revalued_by=pl.col("revaluation").cum_sum().over("account"),
            is_in_net_worth=counts_on(pl.col("closing_date")),
        )
        .with_columns(opening_balance=pl.col("closing_balance") - pl.col("change"))
    )


def _with_stated(balances: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
    """The day of the last stated value, and whether the lock given by then has ended."""
    name = pl.col("account").str.to_lowercase()
    stated = lines.select(name=name, stated_on="date", locked_then="locked_until").sort("stated_on")
    can_be_drawn = (pl.col("role") == "cash") | (pl.col("is_investable") & (pl.col("side") == "asset"))
    is_free = (pl.col("closing_date") >= pl.col("locked_then")) & can_be_drawn
    has_lock = pl.col("locked_until").is_not_null() & pl.col("locked_then").is_not_null()
    return (
        balances.with_columns(name=name)
        .join_asof(stated, left_on="closing_date", right_on="stated_on", by="name", check_sortedness=False)
        .with_columns(is_liquid=pl.when(has_lock).then(is_free).otherwise("is_liquid"))
    )


def _holdings(
    positions: pl.DataFrame, placed: pl.DataFrame, balances: pl.DataFrame, base: str
) -> pl.DataFrame:
    """What the holdings on each account have gained. Their gain includes the move in their currency, so an account
    that is kept in that currency must not add its own revaluation to it.
    """
    is_carried = (pl.col("closing_date") >= pl.col("in_ledger_from")).fill_null(False)
    held = (
        positions.join(
            placed.select("account", "isin", "booked_as", "ledger_account", "in_ledger_from"),
            ["account", "isin"],
        )
        .with_columns(account=pl.when(is_carried).then("ledger_account").otherwise("booked_as"))
        .join(
            balances.select("closing_date", "month", "account", "revalued_by", kept_in="currency"),
            ["closing_date", "account"],
        )
        .group_by("month", "account")
        .agg(
            pl.col("price_date").min(),
            pl.col("revalued_by").first(),
            unrealized=known_sum(_VALUE - pl.col("book_cost")),
            holdings_value=known_sum(_VALUE),
            from_rates=pl.col("currency_gain").sum(),
            foreign_holdings=known_sum(_VALUE.filter("is_foreign")),
            is_in_their_currency=(
                (pl.col("kept_in") != base) & (pl.col("kept_in") == pl.col("currency"))
            ).any(),
            has_holdings=True,
        )
    )
    counted_already = pl.when("is_in_their_currency").then("revalued_by").otherwise(NO_MONEY)
    return held.with_columns(pl.col("unrealized", "from_rates") - counted_already).drop("revalued_by")


def _is_shown() -> pl.Expr:
    """An account that only the journal knows has a row while there is something in it, or money moves."""
    is_passing = pl.col("kind").is_in(["broker", "transit"])
    has_moved = pl.col("has_postings") & (~is_passing | pl.any_horizontal(pl.col("income", "expense") != 0))
    is_listed = (
        pl.col("evidence").is_in(["ledger", "statement"]) & ~is_passing & (pl.col("kind") != "holdings")
    )
    has_money = pl.any_horizontal(pl.col("opening_balance", "closing_balance") != 0)
    return pl.any_horizontal(
        is_listed, has_money, has_moved, "has_holdings", pl.col("stated_on").is_not_null()
    )


def monthly_fact(
    wealth_asset_breakdown: pl.DataFrame,
    f_journal: pl.DataFrame,
    d_macro_parameters: pl.DataFrame,
    w_monthly_flows: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Income and expense are unknown, not zero, for the months before any ledger or statement begins."""
    totals = {"income": pl.col("income").sum(), "expense": pl.col("expense").sum(), **WORTH}
    inflation = pl.col("inflation_rate").fill_null(settings.fire.inflation)
    has_accounts = pl.col("has_accounts").is_not_null()
    return (
        w_monthly_flows.select("month", "closing_date", "fy", "is_provisional", "waiting_for")
        .join(
            wealth_asset_breakdown.group_by("month").agg(**totals, has_accounts=True), on="month", how="left"
        )
        .join(d_macro_parameters.select("fy", "inflation_rate"), on="fy", how="left")
        .sort("month")
        .with_columns(pl.when(has_accounts).then(name).otherwise(NO_MONEY).alias(name) for name in totals)
        .with_columns(
            pl.when(pl.col("closing_date") >= books_begin(f_journal)).then(pl.col("income", "expense"))
        )
        .with_columns(
            savings=pl.col("income") - pl.col("expense"),
            net_worth_real=rounded(wide("net_worth_market") / wide(price_level(inflation))),
            is_inflation_assumed=pl.col("inflation_rate").is_null().cum_sum() > 0,
        )
    )


def bridge(
    f_journal: pl.DataFrame, wealth_asset_breakdown: pl.DataFrame, core_monthly_fact: pl.DataFrame
) -> pl.DataFrame:
    """No term is a remainder. Each is summed from the far side of the postings, or from prices, so that it checks
    the net worth, which is summed from the near side.
    """

    def credited(*kinds: str) -> pl.Expr:
        return -pl.col("amount").filter(pl.col("account_kind").is_in(kinds)).sum()

    def change(name: str) -> pl.Expr:
        return pl.col(name) - pl.col(name).shift(fill_value=ZERO)

    booked = f_journal.group_by(MONTH).agg(
        income=credited("income"),
        expense=-credited("expense"),
        realized=credited("gain"),
        exchanged=credited("currency"),
        adjusted=credited("opening", "adjustment"),
    )
    priced = wealth_asset_breakdown.group_by("month").agg(
        unrealized=known_sum("unrealized_gain"),
        from_rates=pl.col("unrealized_currency_gain").sum(),
        left_out=pl.col("closing_balance").filter(~pl.col("is_in_net_worth")).sum(),
        has_accounts=True,
    )
    terms = ("income", "investment_gain", "currency_gain", "adjustments")
    return (
        core_monthly_fact.select("month", "closing_date", "is_provisional", closing="net_worth_market")
        .join(booked, "month", "left")
        .join(priced, "month", "left")
        .sort("month")
        .with_columns(
            pl.col(*booked.columns[1:], "from_rates", "left_out").fill_null(ZERO),
            unrealized=pl.when("has_accounts").then("unrealized").otherwise(NO_MONEY),
        )
        .with_columns(
            opening=pl.col("closing").shift(fill_value=ZERO),
            investment_gain=pl.col("realized") + change("unrealized") - change("from_rates"),
            currency_gain=pl.col("exchanged") + change("from_rates"),
            adjustments=pl.col("adjusted") - change("left_out"),
        )
        .with_columns(
            unexplained=pl.col("closing")
            + pl.col("expense")
            - pl.sum_horizontal("opening", *terms, ignore_nulls=False)
        )
    )
