"""E*TRADE's stock plans: the Gains & Losses of sold lots, and the holdings that are still sellable.

A vest is the sum of what was sold of it and what is left. The plan sells named lots, not the oldest, so each
day's vest is a queue of its own. Its cost is the market value that was taxed as salary, for an ESPP purchase too.
"""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import DATED, Bronze, as_text, code, numbered
from pfetl_assets.sources.document import Document, Source, span
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.trades.proof import check_amounts

_MARKET_VALUES = ("Vest Date FMV", "Purchase Date Fair Mkt. Value", "Adjusted Cost Basis Per Share")
_BLANKS = ("--", "-", "NA", "N/A")
_LOT = ("_account", "ticker", "acquired_on")
_COVER_DAYS = 4  # within which shares are sold for the tax on their vest
SALES = Layout(
    "etrade_sales_raw",
    "E*TRADE's Gains & Losses",
    required={"Symbol": Cell.CODE, "Date Acquired": Cell.DAY, "Date Sold": Cell.DAY}
    | dict.fromkeys(("Quantity", "Proceeds Per Share", "Total Proceeds"), Cell.NUMBER),
    optional=dict.fromkeys(_MARKET_VALUES, Cell.NUMBER)
    | {"Order Type": Cell.CODE, "Grant Number": Cell.ID, "Order Number": Cell.ID},
    aliases={"Qty.": "Quantity"},
    day="date_sold",
    blanks=_BLANKS,
    summaries=r"(?i)^summary$",
    event=EventColumns(
        subject=("symbol", "date_acquired"),
        size="quantity",
        figures=("total_proceeds",),
        worth=("total_proceeds",),
    ),
)
SELLABLE = Layout(
    "etrade_lots_raw",
    "E*TRADE's sellable holdings",
    required={"Symbol": Cell.CODE, "Sellable Qty.": Cell.NUMBER, "Purchase Date FMV": Cell.NUMBER},
    optional={"Release Date": Cell.DAY, "Date Acquired": Cell.DAY, "Grant Number": Cell.ID},
    one_of=("release_date", "date_acquired"),
    blanks=_BLANKS,
    summaries=r"(?i)\btotal$",
)


def _read_sales(document: Document) -> Reading:
    sales = document.tables[SALES.table]
    check_amounts(
        sales.with_columns(side=pl.lit("sell"), price="proceeds_per_share", amount="total_proceeds")
    )
    return document.as_history("etrade_sales", document.account(None, "etrade"))


def _read_sellable(document: Document) -> Reading:
    """The file has no date, so its latest lot stands for one."""
    days = document.tables[SELLABLE.table].select(_released().str.to_date("%F", strict=False)).to_series()
    account, released = document.account(None, "etrade"), span(days)
    return (
        document.as_snapshot("etrade_lots", account, released[1])
        if released
        else document.as_history("etrade_lots", account)
    )


def _released() -> pl.Expr:
    return pl.coalesce("release_date", "date_acquired")


def _sales(bronze: Bronze) -> pl.DataFrame:
    """A value that does not apply to a plan is written as zero."""
    values = ("vest_date_fmv", "purchase_date_fair_mkt_value", "adjusted_cost_basis_per_share")
    return bronze["r_ETrade_Sales"].with_columns(
        ticker=code("symbol"),
        acquired_on="date_acquired",
        value=pl.coalesce(pl.when(wide(name).ne_missing(0)).then(name) for name in values),
        key=numbered("_account", "symbol", "date_acquired", "date_sold", "quantity", "total_proceeds"),
    )


def _held(bronze: Bronze, sales: pl.DataFrame) -> pl.DataFrame:
    """The lots of each account's latest file. Of two with the same last lot, the later has fewer shares."""
    lots = bronze["r_ETrade_Lots"].with_columns(
        ticker=code("symbol"), acquired_on=_released(), left=wide("sellable_qty").sum().over("_artifact_id")
    )
    latest = pl.col("_artifact_id").sort_by("_date", -pl.col("left"), "_artifact_id").last().over("_account")
    held = lots.filter(pl.col("_artifact_id") == latest, wide("sellable_qty").ne_missing(0))
    sold = sales.group_by(_LOT).agg(last_sold=pl.col("_date").max())
    is_sold_since = (pl.col("last_sold") - pl.col("_date")).dt.total_days() > _COVER_DAYS
    doubt = pl.format(
        "This file has no date, and shares of this lot were sold on {}. If it was downloaded before then, they "
        "count twice: download it again.",
        "last_sold",
    )
    return held.join(sold, _LOT, "left", maintain_order="left").with_columns(
        quantity="sellable_qty",
        value="purchase_date_fmv",
        doubt=pl.when(is_sold_since).then(doubt),
        key=pl.format("{} {}", "_artifact_id", "_source_row"),
    )


def _orders(bronze: Bronze) -> pl.DataFrame:
    sales = _sales(bronze)
    vests = pl.concat([sales, _held(bronze, sales)], how="diagonal").with_columns(
        side=pl.lit("vest"), date="acquired_on", price="value", key=pl.col("key") + " vest"
    )
    sold = sales.with_columns(side=pl.lit("sell"), date="date_sold", amount="total_proceeds")
    return pl.concat([vests, sold], how="diagonal").select(
        *(
            "_artifact_id",
            "_source_row",
            "date",
            "side",
            "ticker",
            "quantity",
            "price",
            "amount",
            "key",
            "doubt",
        ),
        _date=pl.col("date").str.to_date("%F", strict=False),
        source=pl.lit("etrade"),
        account="_account",
        folio=pl.format("{} at {}", "acquired_on", as_text(wide("value"))),
        currency=pl.lit("USD"),
    )


def _sold_to_cover(bronze: Bronze) -> pl.DataFrame:
    """Their proceeds go to the employer, for the tax. With no order type, they are part of a vest, sold at once."""
    sales = _sales(bronze)
    age = (pl.col("_date") - pl.col("acquired_on").str.to_date("%F", strict=False)).dt.total_days()
    kept = pl.concat(
        [_held(bronze, sales).select(_LOT), sales.filter(age > _COVER_DAYS).select(_LOT)]
    ).unique()
    looks_so = (age <= _COVER_DAYS) & pl.col("is_kept").is_not_null()
    return (
        sales.join(kept.with_columns(is_kept=True), _LOT, "left", maintain_order="left")
        .filter(pl.coalesce(pl.col("order_type").str.contains(r"(?i)\bstc\b|cover"), looks_so))
        .select(
            *(*DATED, "key"),
            source=pl.lit("etrade"),
            account="_account",
            date="date_sold",
            kind=pl.lit("sold_to_cover"),
            currency=pl.lit("USD"),
            amount="-" + pl.col("total_proceeds"),
        )
    )


PLATFORM = Platform(
    name="E*TRADE",
    tables=("r_ETrade_Sales", "r_ETrade_Lots"),
    sources=(
        Source((SALES,), _read_sales, LayoutHints(date_order="mdy")),
        Source((SELLABLE,), _read_sellable, LayoutHints(date_order="mdy")),
    ),
    orders=(_orders,),
    cash=(_sold_to_cover,),
)
