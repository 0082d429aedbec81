"""What each instrument was worth on 31 January 2018, below which gains on older equity are not taxed."""

import polars as pl

from pfetl_assets.decimals import PRICE, rounded, wide
from pfetl_assets.finance.investments.instruments.listings import SHARE_SERIES, listings, with_share
from pfetl_assets.reference.securities import navs_2018
from pfetl_assets.reference.tax_law import GRANDFATHERING_DAY
from pfetl_assets.sources.common import PROVENANCE, code, stacked

_SHAPE = pl.Schema(
    dict.fromkeys(("isin", "source", "_artifact_id"), pl.String())
    | {"price": PRICE, "day": pl.Date(), "_source_row": pl.Int64()}
)


def values_2018(
    w_instrument_lines: pl.DataFrame, r_nse_prices: pl.DataFrame, d_investment_master: pl.DataFrame
) -> pl.DataFrame:
    stated = w_instrument_lines.with_columns(price="fmv_2018", source=pl.lit("instruments_file"))
    sources = [stated, *_highs(r_nse_prices, d_investment_master), _navs(d_investment_master)]
    return (
        stacked(_SHAPE, sources)
        .drop_nulls("price")
        .unique("isin", keep="first", maintain_order=True)
        .with_columns(is_earlier=(pl.col("day") < GRANDFATHERING_DAY).fill_null(False))
        .sort("isin")
    )


def _highs(prices: pl.DataFrame, master: pl.DataFrame) -> list[pl.DataFrame]:
    """An earlier day counts only if the file of the day itself shows that the share was not traded."""
    if not (prices["_date"] == GRANDFATHERING_DAY).any():
        return []
    traded = prices.filter(
        pl.col("_date") <= GRANDFATHERING_DAY, code("series").is_in(SHARE_SERIES), wide("high") > 0
    )
    high = rounded(wide("high"), PRICE)
    rows = with_share(traded.select(*PROVENANCE, code("isin"), code("symbol"), day="_date", price=high))
    by_isin = with_share(master.filter("is_listed").select("isin")).join(rows.drop("isin"), "share")
    # Where a row has an ISIN and it is another's, the symbol has changed hands.
    by_symbol = listings(master).join(rows.filter(pl.col("isin").is_null()).drop("isin"), "symbol")
    found = pl.concat(
        [by_isin.with_columns(by_isin=True), by_symbol.with_columns(by_isin=False)], how="diagonal"
    )
    return [
        found.sort("day", "by_isin", "price", *PROVENANCE, descending=True).with_columns(source=pl.lit("nse"))
    ]


def _navs(master: pl.DataFrame) -> pl.DataFrame:
    navs = pl.DataFrame(
        list(navs_2018(master["isin"]).items()), schema={"isin": pl.String, "nav": pl.String}, orient="row"
    )
    return navs.filter(wide("nav") > 0).select(
        "isin", price=rounded(wide("nav"), PRICE), source=pl.lit("nav")
    )
