"""Daily prices from exchanges, AMFI and providers, for the user's own instruments and benchmarks only."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.finance.dates import not_after
from pfetl_assets.finance.investments.actions.splits import reported_splits
from pfetl_assets.finance.investments.instruments.benchmarks import benchmark_key, benchmark_keys
from pfetl_assets.finance.investments.instruments.listings import (
    SHARE_SERIES,
    listings,
    yahoo_tickers,
)
from pfetl_assets.sources.common import PROVENANCE, code

_KEPT = (*PROVENANCE, "date", "_date")
_NOT_THE_MARKET = ("BL", "BO", "IL", "T0")  # block deals, buybacks and other windows


def published_prices(
    r_fund_navs: pl.DataFrame,
    r_nse_prices: pl.DataFrame,
    r_yahoo_closes: pl.DataFrame,
    r_index_prices: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_investment_benchmark_master: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """Text for the gate. Of two downloads of one day, the later wins."""
    master, benchmarks = d_investment_master, d_investment_benchmark_master
    frames = [
        _navs(r_fund_navs, master),
        _nse(r_nse_prices, master),
        _indices(r_index_prices, benchmarks),
        _yahoo_benchmarks(r_yahoo_closes, benchmarks),
        _yahoo_shares(r_yahoo_closes, master),
    ]
    return (
        pl.concat(frames, how="diagonal_relaxed")
        .with_columns(
            subject=pl.coalesce("isin", pl.format("benchmark {}", "benchmark")),
            file_ends=pl.col("_date").max().over("_artifact_id"),
            is_usable=(pl.col("quoted_in") == pl.col("currency")).fill_null(True),
            in_scope=not_after(pl.col("_date"), as_of)
            & pl.col("price").is_not_null()
            & wide("price").ne_missing(0),
        )
        .sort("subject", "_date", "source", *PROVENANCE)
        .with_columns(is_latest=pl.col("_date") == pl.col("_date").max().over("subject", "source"))
    )


def _yahoo_shares(closes: pl.DataFrame, master: pl.DataFrame) -> pl.DataFrame:
    instruments = yahoo_tickers(master if closes.height else master.clear()).join(
        master.select("isin", "currency"), "isin"
    )
    return (
        closes.rename({"currency": "quoted_in"})
        .join(instruments, "ticker")
        .select(
            *_KEPT,
            "isin",
            "fetched_on",
            "ticker",
            "quoted_in",
            "currency",
            price="close",
            source=pl.lit("yahoo"),
        )
    )


def _navs(rows: pl.DataFrame, master: pl.DataFrame) -> pl.DataFrame:
    """A code can pass to another scheme, so it counts only where the row has no ISIN."""
    held = master.select("isin", "amfi_code")
    by_isin = (
        rows.with_columns(isin=column).join(held, "isin", "semi") for column in ("isin", "isin_reinvestment")
    )
    by_code = (
        rows.filter(pl.all_horizontal(pl.col("isin", "isin_reinvestment").is_null()))
        .drop("isin")
        .join(held, "amfi_code")
    )
    return pl.concat(
        found.select(*_KEPT, "isin", "fetched_on", price="nav", source=pl.lit("nav"))
        for found in (*by_isin, by_code)
    )


def _nse(rows: pl.DataFrame, master: pl.DataFrame) -> pl.DataFrame:
    """A symbol is shared with the company's bonds, so it counts only for shares, and where there is no ISIN."""
    rows = rows.with_columns(code("isin"), code("symbol"), code("series")).filter(
        ~pl.col("series").is_in(_NOT_THE_MARKET)
    )
    nameless = rows.filter(pl.col("isin").is_null(), pl.col("series").is_in(SHARE_SERIES)).drop("isin")
    by_symbol = nameless.join(listings(master if nameless.height else master.clear()), "symbol")
    return pl.concat(
        found.select(*_KEPT, "isin", price="close", source=pl.lit("nse"))
        for found in (rows.join(master, "isin", "semi"), by_symbol)
    )


def _indices(rows: pl.DataFrame, benchmarks: pl.DataFrame) -> pl.DataFrame:
    keys = benchmark_keys(benchmarks)
    found = {name: benchmark_key(name, keys) for name in rows["index_name"].drop_nulls().unique()}
    benchmark = pl.col("index_name").replace_strict(found, default=None, return_dtype=pl.String)
    return rows.select(*_KEPT, price="close", source=pl.lit("niftyindices"), benchmark=benchmark).drop_nulls(
        "benchmark"
    )


def _yahoo_benchmarks(closes: pl.DataFrame, benchmarks: pl.DataFrame) -> pl.DataFrame:
    """An ETF that stands for an index is priced for one of its first units, so that a split is no fall."""
    own = closes.join(benchmarks.select("ticker", "benchmark"), "ticker").sort("_date")
    units = reported_splits(own).select("ticker", "_date", units=pl.col("ratio").cum_prod().over("ticker"))
    level = wide("close") * wide(pl.col("units").fill_null(1))
    return own.join_asof(units, on="_date", by="ticker", check_sortedness=False).select(
        *_KEPT, "benchmark", "fetched_on", price=level.cast(pl.String), source=pl.lit("yahoo")
    )
