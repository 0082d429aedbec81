"""Divides a tradebook's rows into orders, derivatives and the tax on them.

The rows have the columns of `ORDER`, and may have `stt`, `expiry`, and a `contract` if they are futures or options.
"""

import polars as pl

from pfetl_assets.decimals import ZERO, wide
from pfetl_assets.sources.common import DATED, as_text, total_of

_SIDES = ("buy", "sell")
_SEGMENTS = r"(?i)^(n?fo|f ?& ?o|fno|bfo|cds?|bcd|com|mcx|.*(derivativ|futur|option|commodit|currenc).*)$"
_SYMBOLS = r"(?i)\d ?([a-z]{3})? ?FUT$|\d ?[CP]E$|^(FUT|OPT)(IDX|STK)?\b"


def contract_of(name: str, segment: str, expiry: str, strike: str, option: str) -> pl.Expr:
    """A future's or an option's name, from those columns. Null for anything else."""
    right = (
        pl.col(option)
        .str.to_uppercase()
        .str.extract(r"\b(CE|PE|CALL|PUT)\b")
        .replace({"CALL": "CE", "PUT": "PE"})
    )
    price = pl.when(wide(strike) > 0).then(strike)
    is_named = pl.col(name).str.contains(_SYMBOLS).fill_null(False)
    terms = pl.concat_str(name, expiry, price, right, separator=" ", ignore_nulls=True)
    is_derivative = pl.col(segment).str.contains(_SEGMENTS) | pl.col(expiry).is_not_null()
    return pl.when(is_named).then(name).when(is_derivative).then(terms).str.to_uppercase()


def ticker_of(code: pl.Expr) -> pl.Expr:
    """A symbol less its series, or BSE's scrip code as Yahoo writes it. Other numbers are a broker's own."""
    symbol = code.str.replace(r"^(NSE|BSE):", "").str.replace(
        r"-(E|EQ|BE|BZ|BL|SM|ST|GB|IV|RR|T|X|XT|Z)$", ""
    )
    return (
        pl.when(code.str.contains(r"^5\d{5}$"))
        .then(code + ".BO")
        .when(~code.str.contains(r"^\d+$"))
        .then(symbol)
    )


def each_side(rows: pl.DataFrame) -> pl.DataFrame:
    """A row with `buy_quantity`, `sell_quantity` and their amounts, as a trade for each side that it has.

    Its charges are shared by value. If it buys what it sells it is intraday, and STT is one of its expenses.
    """
    is_intraday = (wide("buy_quantity") == wide("sell_quantity")).fill_null(False)
    bought, sold = (wide(f"{side}_amount").abs().fill_null(ZERO) for side in _SIDES)
    rows = rows.with_columns(
        charges=pl.when(is_intraday).then(total_of("charges", "stt")).otherwise("charges"),
        stt=pl.when(~is_intraday).then("stt"),
        bought_share=bought / pl.when(bought + sold != 0).then(bought + sold),
    )

    def part(name: str, side: str) -> pl.Expr:
        on_purchase = wide(as_text(wide(name) * pl.col("bought_share")))
        return pl.coalesce(as_text(on_purchase if side == "buy" else wide(name) - on_purchase), name)

    return pl.concat(
        rows.filter(
            pl.col(f"{side}_quantity").is_not_null(), wide(f"{side}_quantity").ne_missing(0)
        ).with_columns(
            side=pl.lit(side),
            quantity=f"{side}_quantity",
            amount=f"{side}_amount",
            charges=part("charges", side),
            stt=part("stt", side),
            key=pl.col("key") + f" {side}",
        )
        for side in _SIDES
    )


def _complete(trades: pl.DataFrame) -> pl.DataFrame:
    absent = {"contract", "stt", "charges", "price", "currency"} - set(trades.columns)
    return trades.with_columns(
        pl.lit("INR" if name == "currency" else None, pl.String).alias(name) for name in absent
    )


def as_orders(trades: pl.DataFrame) -> pl.DataFrame:
    """The trades in shares and funds, which have no `contract`, as `ORDER` rows."""
    return _complete(trades).filter(pl.col("contract").is_null())


def as_derivatives(trades: pl.DataFrame) -> pl.DataFrame:
    """They are business, so STT is one of their expenses."""
    return (
        _complete(trades)
        .drop_nulls("contract")
        .with_columns(
            charges=total_of("charges", "stt"),
            amount=pl.coalesce("amount", as_text(wide("quantity") * wide("price")), "price"),
        )
    )


def as_stt(trades: pl.DataFrame) -> pl.DataFrame:
    """Securities transaction tax is no part of a cost or a gain."""
    taxed = as_orders(trades).filter(pl.col("stt").is_not_null(), wide("stt").ne_missing(0))
    return taxed.select(
        *DATED, "source", "account", "date", "key", kind=pl.lit("stt"), amount="-" + pl.col("stt")
    )
