"""The portfolio against its targets, by instrument and by asset class.

Equity's target is 0.6, of which one fund is given 0.2. The other equity holdings share the remaining 0.4 in
proportion to their values. If there are none, the 0.4 goes to a row with no ISIN: money for a new holding.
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

_STANDARD_CLASSES = ("equity", "debt", "hybrid", "gold", "silver", "real_estate")
_DAY = "closing_date"
_HOLDING, _CLASS = [_DAY, "isin"], [_DAY, "asset_class"]
_SHARE = pl.Decimal(38, 18)


def portfolio_summary(
    f_investment_analytics_lot: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    w_values_2018: pl.DataFrame,
    d_investment_master: pl.DataFrame,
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
    harvest = harvestable(sellable(lots, d_investment_master, w_lot_movements, w_values_2018))
    amounts = pl.col("harvestable_gain", "harvestable_loss").fill_null(NO_MONEY)
    faults = pl.lit(" ".join(_faults(targets, class_of)) or None, pl.String)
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


def class_allocation(investment_portfolio_summary: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    classes = settings.allocation.classes
    is_targeted = pl.col("asset_class").is_in(list(classes)) | (not classes)
    return (
        investment_portfolio_summary.group_by("month", *_CLASS, maintain_order=True)
        .agg(known_sum(name).alias(name) for name in ("market_value", "target", "rebalance_amount"))
        .with_columns(pl.col("target").round(12))
        .pipe(_with_drift)
        .with_columns(is_overlooked=~is_targeted & (pl.col(_DAY) == pl.col(_DAY).max()))
    )


def _empty(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.with_columns(quantity=pl.lit(0, QUANTITY), market_value=NO_MONEY, is_gain_unknown=False)


def _unnamed_shares(targets: AllocationSettings, class_of: Mapping[str, str]) -> dict[str, Decimal]:
    """What each class's target leaves for the instruments that have none of their own."""
    named: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    for isin, share in targets.instruments.items():
        named[class_of.get(isin)] += share
    classes = [*targets.classes, *filter(None, named)] if targets.classes else []
    return {name: targets.classes.get(name, 0) - named[name] for name in classes}


def _faults(targets: AllocationSettings, class_of: Mapping[str, str]) -> Iterator[str]:
    known = sorted({*_STANDARD_CLASSES, *class_of.values()})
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
    left = [item for item in _unnamed_shares(targets, class_of).items() if item[1] > 0]
    classes = pl.DataFrame(left, {"asset_class": pl.String, "left": _SHARE}, orient="row")
    rows = rows.join(named, "isin", "left")
    sharers = rows.filter(pl.col("own").is_null(), pl.col("market_value").ne_missing(0))
    vacant = rows.select(_DAY).unique().join(classes, how="cross").join(sharers, _CLASS, "anti")
    pool = known_sum(pl.when(pl.col("own").is_null()).then("market_value").otherwise(NO_MONEY)).over(_CLASS)
    part = (
        pl.when(pl.col("market_value") == 0)
        .then(wide(NO_MONEY))
        .otherwise(wide("market_value") / wide(pl.when(pool != 0).then(pool)))
    )
    shared = pl.when(pl.col("left").is_null()).then(wide(NO_MONEY)).otherwise(pl.col("left") * part)
    held = rows.join(classes, "asset_class", "left").with_columns(share=pl.coalesce("own", shared))
    return pl.concat([held, _empty(vacant).with_columns(share="left")], how="diagonal_relaxed")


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
