"""Net worth: the ledger's balances and the brokers' holdings, each counted once.

Holdings that the ledger carries at cost add their unrealized gain: to the ledger account that stands for
them, or on a row of their own where it could be any of several. Other holdings add their whole value.
"""

import polars as pl

from pfetl_assets.finance.calendar import closings
from pfetl_assets.finance.currency import base_currency
from pfetl_assets.finance.decimals import NO_MONEY, known_sum, rounded, wide
from pfetl_assets.finance.household.balances import monthly_balances
from pfetl_assets.finance.household.names import free_name
from pfetl_assets.finance.macro import price_level
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings

_HOLDINGS = {
    "cost": known_sum("book_cost"),
    "value": known_sum("market_value"),
    "foreign_holdings": known_sum(pl.col("market_value").filter("is_foreign")),
}


def asset_breakdown(
    d_calendar: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    w_movements: pl.DataFrame,
    w_positions: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    w_valued_balances: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    base, months = base_currency(d_currency), closings(d_calendar)
    balances = monthly_balances(months, d_asset_subcategory, w_movements, f_currency_fx_rates, base)
    is_carried = (pl.col("closing_date") >= pl.col("in_ledger_from")).fill_null(False)
    positions = w_positions.join(w_broker_accounts, on="account").with_columns(
        is_carried=is_carried, ledger_account=pl.when(is_carried).then("ledger_account")
    )
    taken = {*d_asset_subcategory["account"], *w_valued_balances["account"]}
    ledger = _ledger_rows(balances, positions.filter("is_carried"), base)
    rows = [
        _revalued(ledger, w_valued_balances),
        _stated_rows(w_valued_balances.join(ledger, ["month", "account"], "anti"), base),
        months.join(_broker_rows(positions, taken, base, settings), on="closing_date"),
    ]
    return pl.concat(rows, how="diagonal_relaxed").sort("month", "account")


def _ledger_rows(balances: pl.DataFrame, carried: pl.DataFrame, base: str) -> pl.DataFrame:
    gains = carried.group_by("closing_date", account="ledger_account").agg(**_HOLDINGS, has_holdings=True)
    held_in = carried.select("closing_date", "currency", is_held_currency=True).unique()
    has_holdings = pl.col("has_holdings").fill_null(False)
    is_foreign = pl.col("currency") != base
    # The gain on foreign holdings includes the currency's move, so their account must not be revalued too.
    carries_foreign = (
        is_foreign
        & pl.col("is_held_currency").fill_null(False)
        & (has_holdings | (pl.col("role") == "investment"))
    )
    balance = pl.when(carries_foreign).then("balance_at_entry_rates").otherwise("closing_balance")

    def where(condition: pl.Expr, amount: pl.Expr) -> pl.Expr:
        return pl.when(condition).then(amount).otherwise(NO_MONEY)

    gain = where(has_holdings, pl.col("value") - pl.col("cost"))
    foreign = where(is_foreign & ~carries_foreign, balance) + where(has_holdings, pl.col("foreign_holdings"))
    return (
        balances.join(gains, on=["closing_date", "account"], how="left")
        .join(held_in, on=["closing_date", "currency"], how="left")
        .with_columns(
            source=pl.lit("ledger"),
            market_value=where(pl.col("is_in_net_worth"), balance + gain),
            foreign_exposure=where(pl.col("is_in_net_worth"), foreign),
        )
    )


def _revalued(ledger: pl.DataFrame, stated: pl.DataFrame) -> pl.DataFrame:
    """The balances file gives a ledger account its market value, and leaves its book value alone."""
    values = stated.select(
        "month",
        "account",
        "value",
        "valued_on",
        "value_age_days",
        is_free="is_liquid",
        is_locked=pl.col("locked_until").is_not_null(),
    )
    return (
        ledger.drop("value")
        .join(values, ["month", "account"], "left")
        .with_columns(
            market_value=pl.coalesce(pl.when("is_in_net_worth").then("value"), "market_value"),
            is_liquid=pl.when("is_locked").then("is_free").otherwise("is_liquid"),
        )
    )


def _stated_rows(stated: pl.DataFrame, base: str) -> pl.DataFrame:
    return stated.with_columns(
        source=pl.lit("balances"),
        account_group="kind",
        currency=pl.lit(base),
        is_in_net_worth=True,
        closing_balance="value",
        closing_balance_local="value",
        market_value="value",
        foreign_exposure=NO_MONEY,
    )


def _broker_rows(positions: pl.DataFrame, taken: set[str], base: str, settings: Settings) -> pl.DataFrame:
    labels: dict[str, str] = {}
    for name in sorted(set(positions["account"])):
        labels[name] = free_name(f"{name} (holdings)" if name in taken else name, {*taken, *labels.values()})
    cost, value = pl.col("cost"), pl.col("value")
    book = pl.when("is_carried").then(NO_MONEY).otherwise(cost)
    return (
        positions.filter(pl.col("ledger_account").is_null())
        .group_by("closing_date", "account", "is_carried")
        .agg(**_HOLDINGS, valued_on=pl.col("price_date").min())
        .with_columns(
            account=pl.col("account").replace(labels),
            source=pl.when("is_carried").then(pl.lit("unrealized_gain")).otherwise(pl.lit("holdings")),
            role=pl.lit("investment"),
            person=owner(settings),
            currency=pl.lit(base),
            is_liquid=True,
            is_investable=True,
            value_age_days=(pl.col("closing_date") - pl.col("valued_on")).dt.total_days(),
            is_in_net_worth=True,
            closing_balance=book,
            closing_balance_local=book,
            market_value=pl.when("is_carried").then(value - cost).otherwise(value),
            foreign_exposure="foreign_holdings",
        )
    )


def monthly_fact(
    wealth_asset_breakdown: pl.DataFrame,
    d_calendar: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    d_macro_parameters: pl.DataFrame,
    w_monthly_flows: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Income and expense are unknown, not zero, for the months before any ledger begins."""
    value = pl.col("market_value")
    # A loss on holdings lowers assets; it is owed to nobody.
    is_debt = ((value < 0) & (pl.col("role") != "investment")).fill_null(False)
    totals = {
        "income": pl.col("income").sum(),
        "expense": pl.col("expense").sum(),
        "net_worth_book": known_sum(pl.col("closing_balance").filter("is_in_net_worth")),
        "net_worth_market": known_sum(value),
        "assets": known_sum(value.filter(~is_debt)),
        "liabilities": -value.filter(is_debt).sum(),
        "liquid_assets": known_sum(value.filter(~is_debt, "is_liquid")),
        "foreign_exposure": known_sum("foreign_exposure"),
    }
    ledger_begins = pl.lit(d_asset_subcategory["first_entry_on"].min(), pl.Date)
    inflation = pl.col("inflation_rate").fill_null(settings.fire.inflation)
    has_accounts = pl.col("has_accounts").is_not_null()
    return (
        closings(d_calendar)
        .join(
            wealth_asset_breakdown.group_by("month").agg(**totals, has_accounts=True), on="month", how="left"
        )
        .join(d_macro_parameters.select("fy", "inflation_rate"), on="fy", how="left")
        .join(w_monthly_flows.select("month", "is_provisional", "waiting_for"), on="month")
        .sort("month")
        .with_columns(pl.when(has_accounts).then(name).otherwise(NO_MONEY).alias(name) for name in totals)
        .with_columns(pl.when(pl.col("closing_date") >= ledger_begins).then(pl.col("income", "expense")))
        .with_columns(
            savings=pl.col("income") - pl.col("expense"),
            net_worth_real=rounded(wide("net_worth_market") / wide(price_level(inflation))),
            is_inflation_assumed=pl.col("inflation_rate").is_null().cum_sum() > 0,
        )
    )
