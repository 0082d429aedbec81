"""The ways in which positions are grouped, and the money measures of each group at each closing date."""

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum, ratio
from pfetl_assets.finance.investments.returns.flows import POSITION
from pfetl_assets.finance.investments.valuation import at_closings
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings

_HELD = ["quantity", "cost", "market_value", "unrealized_gain", "currency_gain"]
_SO_FAR = ["realized_gain", "realized_currency_gain", "unknown_sales", "dividends"]
GROUP = ["grouping", "member"]
HOLDER_AFTER = "\n"  # in the name of one person's holding, after its ISIN
UNCLASSIFIED = "Unclassified"
_LABELS = (
    "isin",
    "asset_class",
    "instrument_type",
    "subtype",
    "sector",
    "industry",
    "geo",
    "country",
    "currency",
)


def position_amounts(
    flows: pl.DataFrame,
    positions: pl.DataFrame,
    realized: pl.DataFrame,
    dividends: pl.DataFrame,
    d_calendar: pl.DataFrame,
) -> pl.DataFrame:
    """Every position from its first day on; one that is closed holds zero, which is known."""
    sales = realized.select(
        "date",
        *POSITION,
        realized_gain="gain",
        realized_currency_gain="currency_gain",
        unknown_sales=pl.col("gain").is_null().cast(pl.Int64),
    )
    received = dividends.select("date", *POSITION, dividends="amount")
    changes = pl.concat([sales, received, flows.select("date", *POSITION)], how="diagonal")
    held = positions.select("closing_date", *POSITION, *_HELD, "price_date", is_open=True)
    is_known = pl.col("unknown_sales") == 0
    return (
        at_closings(changes, POSITION, _SO_FAR, d_calendar)
        .join(held, on=["closing_date", *POSITION], how="left")
        .join(flows.select(*POSITION, "is_complete").unique(), on=POSITION)
        .with_columns(pl.when("is_open").then(name).otherwise(ZERO).alias(name) for name in _HELD)
        .with_columns(
            realized_gain=pl.when(is_known).then("realized_gain"),
            currency_gain=pl.when(is_known).then(pl.col("currency_gain") + pl.col("realized_currency_gain")),
        )
    )


def group_amounts(positions: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    value = pl.col("market_value")
    return (
        positions.join(members, on=POSITION)
        .group_by(*GROUP, "closing_date")
        .agg(
            *(known_sum(name) for name in (*_HELD, "realized_gain", "dividends")),
            pl.col("price_date").min(),
            pl.col("is_complete").all(),
        )
        .with_columns(
            asset_gain=pl.col("realized_gain") + pl.col("unrealized_gain") - pl.col("currency_gain"),
            weight=ratio(value, known_sum(value).over("grouping", "closing_date")),
        )
    )


def memberships(positions: pl.DataFrame, master: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Each position once in every grouping, so that each grouping adds up to the portfolio."""
    return (
        positions.select("account", "isin")
        .unique()
        .join(master, on="isin")
        .select(
            *_LABELS,
            portfolio=pl.lit("All"),
            person=owner(settings),
            holding=pl.concat_str("isin", owner(settings), separator=HOLDER_AFTER),
            position=pl.struct("account", "isin"),
        )
        .unpivot(index="position", variable_name="grouping", value_name="member")
        .unnest("position")
        .with_columns(pl.col("member").fill_null(UNCLASSIFIED))
        .sort(*GROUP, "account", "isin")
    )
