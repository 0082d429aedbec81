"""Gives an ISIN to every way in which an order or a statement refers to an instrument.

Each list of names or tickers is tried in turn, the user's own first. A list that gives two ISINs settles
nothing and ends the search, because a later list would only be picking one of the two.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import polars as pl

from pfetl_assets.finance.investments.instruments import isins
from pfetl_assets.finance.investments.instruments.listings import SHARE_SERIES
from pfetl_assets.finance.investments.instruments.successors import successors
from pfetl_assets.reference.company_names import isins_by_company, isins_by_symbol
from pfetl_assets.reference.scheme_names import isins_by_name
from pfetl_assets.sources.common import CAS, HAND_KEPT, PROVENANCE, code, first_known
from pfetl_assets.sources.platforms import OFF_EXCHANGE_SOURCES

Lookup = Mapping[str, set[str]]
_AS_GIVEN = ("stated_isin", "name", "ticker", "currency")
_IS_IN_RUPEES = pl.col("currency").fill_null("INR") == "INR"
_OFF_EXCHANGE = (HAND_KEPT, CAS, *OFF_EXCHANGE_SOURCES)  # their ISINs say nothing of being listed


def instrument_references(
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    w_instrument_lines: pl.DataFrame,
    w_instrument_mapping: pl.DataFrame,
    r_mf_isin_mapping: pl.DataFrame,
    w_action_lines: pl.DataFrame,
    r_nse_symbols: pl.DataFrame,
    r_nse_prices: pl.DataFrame,
) -> pl.DataFrame:
    references = _distinct(pl.concat([w_orders, w_holdings], how="diagonal"))
    stated = references.with_columns(isin="stated_isin")
    by_ticker = {
        "instruments_file": _by_ticker(w_instrument_lines),
        "benchmark_mapping": _by_ticker(w_instrument_mapping),
        "other_orders": _by_ticker(stated),
    }
    by_name = {
        "instruments_file": _by_name(w_instrument_lines.select("name", "isin")),
        "mf_isin_mapping": _by_name(r_mf_isin_mapping.select("instrument_name", code("isin"))),
    }
    found = pl.DataFrame(
        [_resolved(given, by_ticker, by_name) for given in references.select(_AS_GIVEN).iter_rows()],
        schema={"isin": pl.String, "isin_source": pl.String},
        orient="row",
    )
    resolved = (
        references.hstack(found)
        .pipe(_looked_up, "scheme_name", "name", ~pl.col("on_exchange"), isins_by_name)
        .pipe(
            _looked_up,
            "nse_symbol",
            "ticker",
            pl.col("currency") == "INR",
            partial(_by_symbol, r_nse_symbols, r_nse_prices),
        )
        .pipe(_looked_up, "company_name", "name", _IS_IN_RUPEES, partial(_by_company, r_nse_symbols))
        .with_columns(
            pl.col("on_exchange") | pl.col("at_broker") & pl.col("isin_source").eq_missing("company_name")
        )
    )
    received = successors(w_action_lines, [*resolved["isin"].drop_nulls(), *w_instrument_lines["isin"]])
    unseen = received.join(resolved, "isin", "anti").join(resolved, "stated_isin", "anti").sort("isin")
    return pl.concat([resolved, unseen], how="diagonal")


def with_isin(rows: pl.DataFrame, references: pl.DataFrame) -> pl.DataFrame:
    """Rows of `w_Orders` or `w_Holdings`, with the resolved ISIN in place of the stated one."""
    absent = [pl.lit(None, pl.String).alias(name) for name in _AS_GIVEN[1:] if name not in rows.columns]
    return (
        rows.rename({"isin": "stated_isin"})
        .with_columns(absent)
        .join(
            references.select(*_AS_GIVEN, "isin"), _AS_GIVEN, "left", nulls_equal=True, maintain_order="left"
        )
    )


def _distinct(rows: pl.DataFrame) -> pl.DataFrame:
    """Each keeps its latest row, so that messages point at a recent file."""
    identified = pl.col("isin").is_not_null() | pl.col("ticker").is_not_null()
    at_broker = pl.col("folio").is_null() & ~pl.col("source").is_in(_OFF_EXCHANGE)
    return (
        rows.with_columns(on_exchange=identified & at_broker, at_broker=at_broker)
        .rename({"isin": "stated_isin"})
        .sort("date", *PROVENANCE, descending=[True, False, False])
        .group_by(_AS_GIVEN)
        .agg(
            pl.col(*PROVENANCE).first(),
            pl.col("on_exchange", "at_broker").any(),
            first_known("category"),
            first_known("subcategory"),
            last_seen=pl.col("date").first(),
        )
        .sort(_AS_GIVEN)
    )


def _resolved(
    given: tuple[str | None, ...], by_ticker: Mapping[str, Lookup], by_name: Mapping[str, Lookup]
) -> tuple[str | None, str | None]:
    """The ISIN and where it came from."""
    isin, name, ticker, currency = given
    if isin and not isin.startswith(isins.BY_TICKER):
        return isin, "stated"
    if isin:
        ticker, currency = isin.removeprefix(isins.BY_TICKER), "USD"
    searches = [(by_ticker, _ticker_key(ticker, currency != "INR"))] if ticker else []
    searches += [(by_name, _name_key(name))] if name else []
    for lookups, key in searches:
        for source, lookup in lookups.items():
            if candidates := lookup.get(key):
                return (min(candidates), source) if len(candidates) == 1 else (None, "ambiguous")
    return (f"{isins.BY_TICKER}{ticker}", "ticker") if ticker and currency == "USD" else (None, None)


def _looked_up(
    references: pl.DataFrame,
    source: str,
    column: str,
    applies: pl.Expr,
    look_up: Callable[[list[str]], dict[str, str]],
) -> pl.DataFrame:
    """Public lists come last, since they give today's ISIN, which may not have been that of the trade's day."""
    is_open = pl.col("isin_source").is_null() & applies
    wanted = references.filter(is_open)[column].drop_nulls().unique().to_list()
    if not wanted:
        return references
    found = pl.when(is_open).then(
        pl.col(column).replace_strict(look_up(wanted), default=None, return_dtype=pl.String)
    )
    return references.with_columns(
        isin=pl.coalesce("isin", found),
        isin_source=pl.when(found.is_not_null()).then(pl.lit(source)).otherwise("isin_source"),
    )


def _by_symbol(symbols: pl.DataFrame, prices: pl.DataFrame, wanted: list[str]) -> dict[str, str]:
    """NSE's files in the inbox add new listings, ETFs and former symbols."""
    traded = prices.filter(code("symbol").is_in(wanted), code("series").is_in([*SHARE_SERIES, "GB"])).sort(
        "_date"
    )
    pairs = (traded.select(code("symbol"), code("isin")), symbols.select(code("symbol"), code("isin_number")))
    return {
        symbol: isin for rows in pairs for symbol, isin in rows.drop_nulls().iter_rows()
    } | isins_by_symbol()


def _by_company(symbols: pl.DataFrame, wanted: list[str]) -> dict[str, str]:
    return isins_by_company(
        wanted, dict(symbols.select("name_of_company", code("isin_number")).drop_nulls().iter_rows())
    )


def _by_ticker(rows: pl.DataFrame) -> Lookup:
    pairs = rows.select("ticker", "isin").drop_nulls().iter_rows()
    return _grouped(
        (_ticker_key(ticker, not isin.startswith("IN")), isin)
        for ticker, isin in pairs
        if not isin.startswith(isins.BY_TICKER)
    )


def _by_name(pairs: pl.DataFrame) -> Lookup:
    return _grouped((_name_key(name), isin) for name, isin in pairs.drop_nulls().iter_rows())


def _grouped(pairs: Iterable[tuple[str, str]]) -> Lookup:
    groups = defaultdict(set)
    for key, isin in pairs:
        groups[key].add(isin)
    return groups


def _ticker_key(ticker: str, is_foreign: bool) -> str:
    """INFY in New York is not INFY in Mumbai. Yahoo writes BRK.B as BRK-B."""
    return (
        f"abroad {ticker.replace('.', '-')}" if is_foreign else ticker.removesuffix(".NS").removesuffix(".BO")
    )


def _name_key(name: str) -> str:
    return " ".join(name.casefold().split())
