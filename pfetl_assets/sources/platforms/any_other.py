"""The trades of any platform that has no module of its own, as `sources.trades` reads them."""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import (
    Bronze,
    as_text,
    clock,
    code,
    folio_if_several,
    numbered,
    with_reinvested,
    word,
)
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.trades.adapters import (
    as_derivatives,
    as_orders,
    as_stt,
    contract_of,
    each_side,
    ticker_of,
)

_FUNDS = "fund_trades"
_EXECUTED = r"^(executed|traded|filled|complete(d)?|success(ful)?|confirmed|allotted|processed|settled)$"


def _trades(bronze: Bronze) -> pl.DataFrame:
    """A fund's ISIN here may be an ETF's or not, so it says nothing of being listed."""
    is_foreign = ~code("isin").str.starts_with("IN").fill_null(True)
    is_fund = code("isin").str.starts_with("INF") | pl.col("folio").is_not_null()
    rows = bronze["r_Trades"].with_columns(
        label=pl.coalesce("symbol", "name"), account=pl.coalesce("account", "_account")
    )
    rows = rows.with_columns(
        code("isin"),
        source=pl.when(is_fund).then(pl.lit(_FUNDS)).otherwise(pl.lit("trades")),
        time=pl.coalesce("time", clock("date")),
        status=word("status").str.replace(_EXECUTED, "executed"),
        ticker=ticker_of(code("symbol")),
        currency=pl.coalesce(code("currency"), pl.when(~is_foreign).then(pl.lit("INR"))),
        folio=folio_if_several("folio", "label"),
        contract=contract_of("label", "segment", "expiry", "strike", "option"),
        quantity=pl.coalesce("quantity", pl.when(side="dividend").then(pl.lit("1"))),
        key=numbered(
            "account",
            "_date",
            "order_id",
            pl.coalesce("isin", "label"),
            "side",
            "quantity",
            "buy_quantity",
            "sell_quantity",
            "amount",
        ),
        **{
            f"{side}_amount": pl.coalesce(
                f"{side}_amount", as_text(wide(f"{side}_quantity") * wide(f"{side}_price"))
            )
            for side in ("buy", "sell")
        },
    )
    has_sides = pl.col("side").is_null() & pl.coalesce("buy_quantity", "sell_quantity").is_not_null()
    return pl.concat(
        [with_reinvested(rows.filter(~has_sides)), each_side(rows.filter(has_sides))], how="diagonal_relaxed"
    )


def _executed(bronze: Bronze) -> pl.DataFrame:
    return _trades(bronze).filter(pl.col("status").fill_null("executed") == "executed")


PLATFORM = Platform(
    name="Any other platform",
    tables=("r_Trades",),
    orders=(lambda bronze: as_orders(_trades(bronze)),),
    derivatives=(lambda bronze: as_derivatives(_executed(bronze)),),
    cash=(lambda bronze: as_stt(_executed(bronze)),),
    off_exchange_sources=(_FUNDS,),
)
