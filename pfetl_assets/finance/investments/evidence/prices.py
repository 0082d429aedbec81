"""One price for each instrument and day, and for each benchmark and day, from the best evidence."""

import polars as pl

from pfetl_assets.decimals import ratio
from pfetl_assets.finance.investments.actions.model import SAME_EVENT_DAYS
from pfetl_assets.finance.investments.evidence.as_traded import as_traded
from pfetl_assets.finance.investments.evidence.price_checks import (
    SAME_SCALE,
    in_pounds,
    rescaled,
    without_spikes,
)
from pfetl_assets.sources.common import HAND_KEPT, PRICE_FILE, PROVENANCE

STATEMENT, TRADE = "statement", "trade"
# An ETF is worth its price, not its NAV.
_PRIORITY = (HAND_KEPT, "nse", "yahoo", PRICE_FILE, "nav", STATEMENT, TRADE)
_DAY = ("date", "isin")
_SHAPE = (*_DAY, "price", "source", *PROVENANCE)


def market_data(
    w_quotes: pl.DataFrame,
    w_price_series: pl.DataFrame,
    w_statement_holdings: pl.DataFrame,
    w_trades: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    w_corporate_actions: pl.DataFrame,
    w_published_prices: pl.DataFrame,
    r_us_stock_prices: pl.DataFrame,
) -> pl.DataFrame:
    currencies = d_investment_master.select("isin", "currency")
    paid = _from_trades(w_trades)
    quoted = in_pounds(_quoted(w_quotes, w_price_series, "isin"), paid)
    stated = _from_statements(w_statement_holdings, currencies)
    known = pl.concat([quoted.filter(source=HAND_KEPT).select(_SHAPE), stated, paid])
    published = w_published_prices.filter(pl.col("isin").is_not_null(), "is_usable").select(_SHAPE)
    filed = as_traded(quoted, r_us_stock_prices, w_corporate_actions, known).select(_SHAPE)
    evidence = [
        filed.filter(source=HAND_KEPT),
        without_spikes(filed.filter(source=PRICE_FILE), ["isin"]),
        rescaled(without_spikes(published.filter(source="yahoo"), ["isin"]), paid, w_corporate_actions),
        published.filter(pl.col("source") != "yahoo"),
        stated,
        paid,
    ]
    last_paid = paid.unique(_DAY, keep="first", maintain_order=True).select(*_DAY, traded_at="price")
    is_on_scale = ratio(pl.col("price"), pl.col("traded_at")).is_between(*SAME_SCALE).fill_null(True)
    return (
        pl.concat(evidence, how="diagonal")
        .sort(*_DAY, pl.col("source").cast(pl.Enum(_PRIORITY)), maintain_order=True)
        .unique(_DAY, keep="first", maintain_order=True)
        .join(currencies, "isin", "left", maintain_order="left")
        .join(last_paid, _DAY, "left", maintain_order="left")
        .with_columns(is_off_scale=(pl.col("source") == PRICE_FILE) & ~is_on_scale)
        .pipe(_with_jumps, w_corporate_actions)
    )


def _with_jumps(prices: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """`prices` are in date order. A price from before a long weekend still counts as the day before's."""
    touched = pl.concat(
        actions.select(isin=column, acted_on="date") for column in ("isin", "to_isin")
    ).drop_nulls()
    near = prices.join_asof(
        touched.sort("acted_on"),
        left_on="date",
        right_on="acted_on",
        by="isin",
        strategy="nearest",
        tolerance=f"{SAME_EVENT_DAYS}d",
        check_sortedness=False,
    )
    is_next_day = (pl.col("date").diff().dt.total_days() <= 4).over("isin")
    is_plausible = ratio(pl.col("price"), pl.col("price_before")).is_between(*SAME_SCALE)
    return near.with_columns(price_before=pl.col("price").shift().over("isin")).with_columns(
        is_jump=(is_next_day & ~is_plausible & pl.col("acted_on").is_null()).fill_null(False)
    )


def benchmark_data(
    w_quotes: pl.DataFrame,
    w_price_series: pl.DataFrame,
    w_published_prices: pl.DataFrame,
    d_investment_benchmark_master: pl.DataFrame,
) -> pl.DataFrame:
    """The user's price file comes first, then the index's publisher, then Yahoo."""
    sources = (
        _quoted(w_quotes, w_price_series, "benchmark"),
        w_published_prices.drop_nulls("benchmark").sort("source"),
    )
    return (
        pl.concat(rows.select("date", "benchmark", "price", *PROVENANCE) for rows in sources)
        .unique(["date", "benchmark"], keep="first", maintain_order=True)
        .pipe(without_spikes, ["benchmark"])
        .join(d_investment_benchmark_master.select("benchmark", "currency"), "benchmark")
        .sort("date", "benchmark")
    )


def _quoted(quotes: pl.DataFrame, series: pl.DataFrame, subject: str) -> pl.DataFrame:
    """Of two files for one share, the NSE's comes before the BSE's."""
    matched = series.select("source", "series", subject).drop_nulls().unique()
    return (
        quotes.join(matched, ["source", "series"])
        .sort("series", descending=True)
        .unique(["source", "date", subject], keep="first")
    )


def _from_statements(holdings: pl.DataFrame, currencies: pl.DataFrame) -> pl.DataFrame:
    """Largest holding first. Statements put zero where they have no price."""
    return (
        holdings.join(currencies, ["isin", "currency"], "semi")
        .filter(pl.col("price") > 0)
        .sort("quantity", "account", descending=[True, False])
        .with_columns(source=pl.lit(STATEMENT))
        .select(_SHAPE)
    )


def _from_trades(trades: pl.DataFrame) -> pl.DataFrame:
    """Latest first. Units that came free, or went at a price set by their issuer, say nothing of the market."""
    return (
        trades.filter(pl.col("price_local") > 0, pl.col("side") != "buyback")
        .sort("sequence", descending=True)
        .with_columns(date="exchange_day", price="price_local", source=pl.lit(TRADE))
        .select(_SHAPE)
    )
