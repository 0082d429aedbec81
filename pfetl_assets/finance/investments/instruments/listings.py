"""Which of the user's instruments an NSE symbol stands for."""

import polars as pl

from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.investments.instruments.isins import share_of
from pfetl_assets.reference.securities import nse_symbols

# Shares and ETFs, small companies' shares, and trusts' units. A company's bonds have its symbol too.
SHARE_SERIES = ("EQ", "BE", "BZ", "SM", "ST", "SZ", "IT", "IV", "RR")


def listings(master: pl.DataFrame) -> pl.DataFrame:
    """`isin` and `symbol`. A ticker is passed over if the share has since left it to another company."""
    indian = master.filter(
        "is_listed",
        ~pl.col("tax_type").is_in(["foreign_equity", "listed_bond", "gold_bond"]),
        pl.col("isin").str.starts_with("IN"),
        currency=RUPEE,
    )
    today = {share_of(isin): symbol for isin, symbol in nse_symbols().items()} if indian.height else {}
    taken, pairs = set(today.values()), set()
    for isin, ticker in indian.select("isin", pl.col("ticker").str.replace(r"\.(NS|BO)$", "")).iter_rows():
        current = today.get(share_of(isin))
        if current:
            pairs.add((isin, current))
        if ticker and not (current and ticker in taken):
            pairs.add((isin, ticker))
    return pl.DataFrame(sorted(pairs), schema={"isin": pl.String, "symbol": pl.String}, orient="row")


def with_share(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds `share`, which is the same for all the ISINs that one share has had."""
    shares = [isin and share_of(isin) for isin in rows["isin"]]
    return rows.with_columns(share=pl.Series(shares, dtype=pl.String))


def yahoo_tickers(master: pl.DataFrame) -> pl.DataFrame:
    """`isin` and its one `ticker`. To Yahoo, INFY is the share in New York and INFY.NS the one in Mumbai."""
    stated = master.filter("is_listed").select("isin", "ticker", "currency").drop_nulls()
    is_complete = pl.col("ticker").str.contains(r"\.([A-Z]{2}|[FLTV])$")
    abroad = stated.filter(~pl.col("isin").str.starts_with("IN"), (pl.col("currency") == "USD") | is_complete)
    choices = [
        abroad.select("isin", pl.col("ticker").str.replace(r"\.([ABC])$", "-${1}")),
        stated.filter(is_complete).select("isin", "ticker"),
        listings(master)
        .select("isin", ticker=pl.col("symbol") + ".NS")
        .sort(pl.col("ticker").is_in(stated.select(pl.col("ticker") + ".NS").to_series().implode())),
    ]
    return pl.concat(choices).unique("isin", keep="first", maintain_order=True)
