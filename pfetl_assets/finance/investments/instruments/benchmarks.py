"""The indices that instruments are compared with."""

import re

import polars as pl

from pfetl_assets.sources.common import PROVENANCE, code

NIFTY_50, SP_500 = "^NSEI", "^GSPC"
# Yahoo has no Indian bond or bullion index, so ETFs that track them stand in.
BY_ASSET_CLASS: dict[str | None, str] = {
    "debt": "LTGILTBEES.NS",
    "gold": "GOLDBEES.NS",
    "silver": "SILVERBEES.NS",
}
_WELL_KNOWN = {  # by Yahoo's ticker
    "LTGILTBEES.NS": ("Government bonds (ETF)", "INR"),
    "GOLDBEES.NS": ("Gold (ETF)", "INR"),
    "SILVERBEES.NS": ("Silver (ETF)", "INR"),
    "NIFTY50TRI": ("Nifty 50 TRI", "INR"),
    NIFTY_50: ("Nifty 50", "INR"),
    "^NSMIDCP": ("Nifty Next 50", "INR"),
    "^CRSLDX": ("Nifty 500", "INR"),
    "^NSEMDCP50": ("Nifty Midcap 50", "INR"),
    "^NSEBANK": ("Nifty Bank", "INR"),
    "^BSESN": ("Sensex", "INR"),
    SP_500: ("S&P 500", "USD"),
    "^NDX": ("Nasdaq 100", "USD"),
    "^IXIC": ("Nasdaq Composite", "USD"),
    "^DJI": ("Dow Jones Industrial Average", "USD"),
}
_INDIAN = re.compile(r"^\^(NSE|BSE|CNX)|^NIFTY|\.(NS|BO)$")
_SCHEMA = dict.fromkeys(("benchmark", "name", "ticker", "currency"), pl.String)


def benchmark_master(
    r_benchmark_master: pl.DataFrame, w_instrument_lines: pl.DataFrame, w_instrument_mapping: pl.DataFrame
) -> pl.DataFrame:
    """The user's list, then the defaults and any other that an instrument names."""
    ticker = code("yf_ticker")
    currencies = {
        each: _currency(each) for each in r_benchmark_master.select(ticker).to_series().drop_nulls()
    }
    master = r_benchmark_master.select(
        *PROVENANCE,
        benchmark=pl.coalesce("id", ticker),
        name=pl.coalesce("benchmark_name", "id", ticker),
        ticker=ticker,
        currency=pl.coalesce(
            code("currency").str.replace(r"^[A-Z]{3}_", ""),  # a ledger calls the dollar INR_USD
            ticker.replace_strict(currencies, default=None, return_dtype=pl.String),
        ),
    ).sort("benchmark", *PROVENANCE)
    named = {*w_instrument_lines["benchmark"].drop_nulls(), *w_instrument_mapping["benchmark"].drop_nulls()}
    keys = benchmark_keys(master)
    tickers = {
        _ticker(name)
        for name in (NIFTY_50, SP_500, *BY_ASSET_CLASS.values(), *named)
        if benchmark_key(name, keys) is None
    }
    rest = [(each, _WELL_KNOWN.get(each, [each])[0], each, _currency(each)) for each in sorted(tickers)]
    return pl.concat([master, pl.DataFrame(rest, schema=_SCHEMA, orient="row")], how="diagonal")


def benchmark_keys(master: pl.DataFrame) -> dict[str, str]:
    """Each benchmark under its name, its ticker and its own key, which wins."""
    return {
        _squeezed(spelling): key
        for column in ("name", "ticker", "benchmark")
        for spelling, key in zip(master[column], master["benchmark"], strict=True)
        if spelling and key
    }


def benchmark_key(name: str, keys: dict[str, str]) -> str | None:
    return keys.get(_squeezed(name)) or keys.get(_squeezed(_ticker(name)))


def _ticker(name: str) -> str:
    """NIFTY50 and Nifty 50 are ^NSEI. Any other name is taken to be a ticker."""
    known = (ticker for ticker, (title, _) in _WELL_KNOWN.items() if _squeezed(title) == _squeezed(name))
    return next(known, _squeezed(name, r"\s"))


def _currency(ticker: str) -> str | None:
    if ticker in _WELL_KNOWN:
        return _WELL_KNOWN[ticker][1]
    return "INR" if _INDIAN.search(ticker) else None


def _squeezed(text: str, ignored: str = r"[\s&_]") -> str:
    return re.sub(ignored, "", text).upper()
