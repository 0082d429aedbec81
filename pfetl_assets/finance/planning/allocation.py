"""Everything owned against its targets, by instrument and by asset class.

Equity's target is 0.6, of which one fund is given 0.2. The other equity holdings share the remaining 0.4 in
proportion to their values. A class's deposits, schemes and other accounts are one row with no ISIN. It keeps its
value while holdings can make up the difference, and takes the whole target if there are none.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import NO_MONEY, QUANTITY, known_sum, ratio, rounded, wide
from pfetl_assets.finance.planning.sellable import harvestable, sellable
from pfetl_assets.settings import Settings
from pfetl_assets.settings.allocation import AllocationSettings
from pfetl_assets.wording import suggestion

_STANDARD_CLASSES = ("equity", "debt", "hybrid", "gold", "silver", "real_estate", "cash")
_DAY = "closing_date"
_HOLDING, _CLASS = [_DAY, "isin"], [_DAY, "asset_class"]
_SHARE = pl.Decimal(38, 18)


def portfolio_summary(
    f_investment_analytics_lot: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    w_values_2018: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    wealth_asset_breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    lots, targets = f_investment_analytics_lot, settings.allocation
    instruments = d_investment_master.select("isin", "name", pl.col("asset_class").fill_null("unclassified"))
    class_of = dict(instruments.select("isin", "asset_class").iter_rows())
    held = lots.group_by(_HOLDING).agg(
        pl.col("quantity").sum(),
        market_value=known_sum("market_value"),
        is_gain_unknown=pl.col("taxable_gain").is_null().all(),
    )
    wanted = (
        held.select(_DAY)
        .unique()
        .join(instruments.select("isin").filter(pl.col("isin").is_in(list(targets.instruments))), how="cross")
    )
    rows = pl.concat([held, _empty(wanted.join(held, _HOLDING, "anti"))], how="diagonal_relaxed").join(
        instruments, "isin"
    )
    accounts = _in_accounts(wealth_asset_breakdown, d_account).filter(_has_target(targets))
    others = _empty(accounts).with_columns(
        market_value="in_accounts", name=pl.lit("Deposits, schemes and accounts")
    )
    rows = pl.concat([rows, others], how="diagonal_relaxed")
    known = {*class_of.values(), *d_account["asset_class"].drop_nulls(), *accounts["asset_class"]}
    harvest = harvestable(sellable(lots, d_investment_master, w_lot_movements, w_values_2018))
    amounts = pl.col("harvestable_gain", "harvestable_loss").fill_null(NO_MONEY)
    faults = pl.lit(" ".join(_faults(targets, class_of, known)) or None, pl.String)
    return (
        _with_targets(rows, targets, class_of)
        .join(harvest, _HOLDING, "left")
        .sort(*_CLASS, "isin", nulls_last=True)
        .pipe(_with_rebalancing)
        .with_columns(
            pl.when(~pl.col("is_gain_unknown")).then(amounts),
            month=pl.col(_DAY).dt.month_start(),
            fault=pl.when(pl.int_range(pl.len()) == 0).then(faults),
        )
    )


def class_allocation(
    investment_portfolio_summary: pl.DataFrame,
    wealth_asset_breakdown: pl.DataFrame,
    d_account: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """Accounts of a class with no target, such as the family's home, are shown and never rebalanced."""
    targets = settings.allocation
    is_targeted = _has_target(targets) | (not targets.classes)
    outside = pl.when(~_has_target(targets)).then("in_accounts").fill_null(NO_MONEY)
    share = ratio(pl.col("market_value"), known_sum("market_value").over(_DAY))
    classes = (
        investment_portfolio_summary.group_by(_CLASS)
        .agg(known_sum(name).alias(name) for name in ("market_value", "target", "rebalance_amount"))
        .with_columns(pl.col("target").round(12), is_held=True)
        .pipe(_with_drift)
        .with_columns(is_overlooked=~is_targeted & (pl.col(_DAY) == pl.col(_DAY).max()))
        .join(_in_accounts(wealth_asset_breakdown, d_account), _CLASS, "full", coalesce=True)
        .with_columns(
            pl.col("in_accounts").fill_null(NO_MONEY),
            pl.col("is_overlooked").fill_null(False),
            market_value=pl.when("is_held").then("market_value").otherwise(NO_MONEY) + outside,
            month=pl.col(_DAY).dt.month_start(),
        )
    )
    return classes.with_columns(
        share_of_assets=share, weight="weight" if targets.has_targets else share
    ).sort(_CLASS)


def _in_accounts(breakdown: pl.DataFrame, d_account: pl.DataFrame) -> pl.DataFrame:
    """What is owned besides the holdings, by class. Whatever lies beside holdings, or at a broker, is cash."""
    rest = pl.col("market_value") - pl.col("holdings_value")
    is_cash = (pl.col("holdings_value") != 0) | (pl.col("kind") == "broker") & (
        pl.col("evidence") != "inferred"
    )
    return (
        breakdown.join(d_account.select("account", "kind", "evidence", "asset_class"), "account")
        .filter(rest > 0)
        .group_by(
            _DAY,
            asset_class=pl.coalesce(
                "asset_class", pl.when(is_cash).then(pl.lit("cash")), pl.lit("unclassified")
            ),
        )
        .agg(in_accounts=rest.sum())
    )


def _has_target(targets: AllocationSettings) -> pl.Expr:
    return pl.col("asset_class").is_in(list(targets.classes))


def _empty(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(quantity=pl.lit(0, QUANTITY), market_value=NO_MONEY, is_gain_unknown=False)


def _unnamed_shares(targets: AllocationSettings, class_of: Mapping[str, str]) -> dict[str, Decimal]:
    """What each class's target leaves for the instruments that have none of their own."""
    named: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    for isin, share in targets.instruments.items():
        named[class_of.get(isin)] += share
    classes = [*targets.classes, *filter(None, named)] if targets.classes else []
    return {name: targets.classes.get(name, 0) - named[name] for name in classes}


def _faults(targets: AllocationSettings, class_of: Mapping[str, str], in_use: set[str]) -> Iterator[str]:
    known = sorted({*_STANDARD_CLASSES, *in_use})
    for name in targets.classes:
        if name not in known:
            hint = suggestion(name, known)
            yield f'allocation.classes: "{name}" is not an asset class.{hint} The classes are {", ".join(known)}.'
    for isin in targets.instruments:
        if isin not in class_of:
            hint = suggestion(isin, class_of)
            yield f'allocation.instruments: "{isin}" is not a known ISIN.{hint} Add a new one to an instruments file.'
    for name, share in _unnamed_shares(targets, class_of).items():
        if share < 0:
            yield f'allocation.instruments: those of "{name}" add up to {-share} more than its target. Lower them.'


def _with_targets(
    rows: pl.DataFrame, targets: AllocationSettings, class_of: Mapping[str, str]
) -> pl.DataFrame:
    if not targets.has_targets:
        return rows.with_columns(share=pl.lit(None, _SHARE))
    named = pl.DataFrame(list(targets.instruments.items()), {"isin": pl.String, "own": _SHARE}, orient="row")
    unclaimed = [item for item in _unnamed_shares(targets, class_of).items() if item[1] > 0]
    classes = pl.DataFrame(unclaimed, {"asset_class": pl.String, "left": _SHARE}, orient="row")
    rows = rows.join(named, "isin", "left")
    vacant = rows.select(_DAY).unique().join(classes.select("asset_class"), how="cross")
    is_free = pl.col("own").is_null() & pl.col("market_value").ne_missing(0)
    vacant = vacant.join(rows.filter(is_free), _CLASS, "anti")
    rows = pl.concat([rows, _empty(vacant)], how="diagonal_relaxed").join(classes, "asset_class", "left")

    is_sharer, left = is_free & pl.col("isin").is_not_null(), pl.col("left").fill_null(wide(NO_MONEY))
    pool = known_sum(pl.when(is_sharer).then("market_value").otherwise(NO_MONEY)).over(_CLASS)
    in_accounts = _part(pl.col("in_accounts").sum().over(_CLASS), known_sum("market_value").over(_DAY))
    kept = pl.when(is_sharer.any().over(_CLASS)).then(pl.min_horizontal(in_accounts, left)).otherwise(left)
    shared = (left - kept) * _part(pl.col("market_value"), pool)
    unnamed = pl.when(pl.col("isin").is_null()).then(kept).when(left == 0).then(left).otherwise(shared)
    return rows.with_columns(share=pl.coalesce("own", unnamed))


def _part(amount: pl.Expr, whole: pl.Expr) -> pl.Expr:
    return (
        pl.when(amount == 0)
        .then(wide(NO_MONEY))
        .otherwise(wide(amount) / wide(pl.when(whole != 0).then(whole)))
    )


def _with_rebalancing(rows: pl.DataFrame) -> pl.DataFrame:
    """Rounds the running total of the wanted values, so that a month's amounts add up to exactly zero."""
    total = known_sum("market_value").over(_DAY)
    wanted = pl.col("running") - pl.col("running").shift(fill_value=NO_MONEY).over(_DAY)
    return (
        rows.with_columns(running=rounded(pl.col("share").cum_sum().over(_DAY) * wide(total)))
        .with_columns(
            target=pl.col("share").cast(pl.Float64), rebalance_amount=wanted - pl.col("market_value")
        )
        .pipe(_with_drift)
    )


def _with_drift(rows: pl.DataFrame) -> pl.DataFrame:
    weight = ratio(pl.col("market_value"), known_sum("market_value").over(_DAY))
    return rows.with_columns(weight=weight, drift=weight - pl.col("target"))
