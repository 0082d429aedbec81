"""Every file of prices in one shape, and the instrument or benchmark that each series belongs to."""

from datetime import date

import polars as pl

from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.dates import not_after
from pfetl_assets.sources import yahoo
from pfetl_assets.sources.common import DATED, HAND_KEPT, PRICE_FILE, PROVENANCE, QUOTE, code, stacked

_INDIAN_EXCHANGE = r"\.(NS|BO)$"


def quotes(
    r_manual_prices: pl.DataFrame,
    r_us_stock_prices: pl.DataFrame,
    r_benchmark_data: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """Text for the gate. Two hand-kept prices for a day must agree; of two downloads, the later one wins."""
    sources = [_hand_kept(r_manual_prices), yahoo.quotes(r_us_stock_prices), yahoo.quotes(r_benchmark_data)]
    is_hand_kept = pl.col("source") == HAND_KEPT
    return (
        stacked(QUOTE, sources)
        .with_columns(
            in_scope=not_after(pl.col("_date"), as_of) & ~pl.col("is_blank").fill_null(False),
            isin=pl.when(is_hand_kept).then("series"),
            ticker=pl.when(~is_hand_kept).then("series"),
            file_ends=pl.col("_date").max().over("_artifact_id"),
        )
        .sort("source", "series", "_date", *PROVENANCE)
    )


def _hand_kept(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(*DATED, "date", "price", source=pl.lit(HAND_KEPT), series=code("isin"))


def price_series(
    w_quotes: pl.DataFrame,
    w_instrument_lines: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_investment_benchmark_master: pl.DataFrame,
) -> pl.DataFrame:
    series = w_quotes.unique(["source", "series"], keep="first", maintain_order=True)
    spelling = pl.when(pl.col("source") == HAND_KEPT).then("series").otherwise(_as_yahoo(pl.col("series")))
    instruments = pl.concat(
        [
            d_investment_master.select(source=pl.lit(HAND_KEPT), spelling="isin", isin="isin"),
            _tickers(d_investment_master, w_instrument_lines, w_instrument_references),
        ]
    )
    benchmarks = d_investment_benchmark_master.select(
        "benchmark", source=pl.lit(PRICE_FILE), spelling=_as_yahoo(pl.col("ticker"))
    )
    return (
        series.select("source", "series", *PROVENANCE, spelling=spelling)
        .join(instruments, ["source", "spelling"], "left")
        .join(benchmarks, ["source", "spelling"], "left")
        .sort("source", "series", "isin", "benchmark")
    )


def _tickers(master: pl.DataFrame, lines: pl.DataFrame, references: pl.DataFrame) -> pl.DataFrame:
    """The names that an instrument's price file may have.

    To Yahoo, INFY is the dollar share in New York and INFY.NS the rupee share. A bare ticker therefore stands
    for a rupee price only if the user gave it to that instrument, and no foreign instrument has it.
    """
    known = pl.concat(
        rows.select("isin", "ticker", is_users=pl.lit(rows is lines)) for rows in (master, lines, references)
    ).drop_nulls()
    known = known.join(master.select("isin", "currency"), "isin").with_columns(_as_yahoo(pl.col("ticker")))
    is_rupee = pl.col("currency").eq_missing(RUPEE)
    abroad = known.filter(~is_rupee).select("isin", "ticker")
    indian = known.filter(is_rupee, ~pl.col("isin").str.starts_with("US"))
    bare = indian.filter("is_users").join(abroad, "ticker", "anti").select("isin", "ticker")
    symbol = pl.col("ticker").str.replace(_INDIAN_EXCHANGE, "")
    listings = (indian.select("isin", symbol + suffix) for suffix in (".NS", ".BO"))
    return (
        pl.concat([abroad, bare, *listings])
        .unique()
        .select(source=pl.lit(PRICE_FILE), spelling="ticker", isin="isin")
    )


def _as_yahoo(ticker: pl.Expr) -> pl.Expr:
    """Brokers write BRK.B where Yahoo has BRK-B."""
    return ticker.str.replace(r"\.([ABC])$", "-${1}")
