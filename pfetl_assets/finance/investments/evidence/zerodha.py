"""Zerodha's tradebooks and holdings, in the shared shapes."""

import polars as pl

from pfetl_assets.finance.decimals import ZERO, rounded, wide
from pfetl_assets.finance.investments.evidence.shapes import PROVENANCE, clock, code, numbered, word

NO_ACCOUNT = "zerodha"
_KEPT = (*PROVENANCE, "_date")
SYMBOL = code("symbol").str.replace(r"-(E|EQ|BE|BZ|BL|SM|ST|GB|IV|RR|T|X|XT|Z)$", "")  # less its series
_UNITS = ("quantity_available", "quantity_discrepant", "quantity_pledged_margin", "quantity_pledged_loan")


def account(r_statements: pl.DataFrame) -> pl.Expr:
    """A renamed CSV has lost its client id. If the other files know of just one, it is that one's."""
    known = set(r_statements.filter(pl.col("kind").str.starts_with("zerodha"))["_account"]) - {NO_ACCOUNT}
    return pl.col("_account").replace({NO_ACCOUNT: known.pop()} if len(known) == 1 else {})


def orders(r_zerodha_trades: pl.DataFrame, r_statements: pl.DataFrame) -> pl.DataFrame:
    is_fund = code("segment").eq_missing("MF")
    rows = _with_isins(
        r_zerodha_trades.with_columns(
            code("isin"), account=account(r_statements), ticker=pl.when(~is_fund).then(SYMBOL)
        )
    )
    # A share's price carries float noise, as in 700.599976. A NAV is exact.
    price = pl.coalesce(pl.when(~is_fund).then(rounded(wide("price")).cast(pl.String)), "price")
    by_id = pl.concat_str(
        "account",
        "_date",
        code("exchange").fill_null(""),
        pl.coalesce("ticker", "isin"),
        pl.col("trade_id").str.strip_chars_start("0"),  # a spreadsheet drops leading zeros
        separator=" ",
    )
    by_value = numbered(
        "account", "trade_date", "order_execution_time", "symbol", word("trade_type"), "quantity", price
    )
    return rows.select(
        *(*_KEPT, "account", "isin", "ticker", "quantity"),
        source=pl.when(is_fund).then(pl.lit("zerodha_fund_trades")).otherwise(pl.lit("zerodha_trades")),
        order_id="trade_id",
        date="trade_date",
        time=clock("order_execution_time"),
        side=word("trade_type"),
        status=pl.lit("executed"),
        name=pl.when(is_fund | pl.col("isin").is_null()).then("symbol"),
        price=price,
        currency=pl.lit("INR"),
        key=pl.coalesce(by_id, by_value),
    )


def _with_isins(rows: pl.DataFrame) -> pl.DataFrame:
    """A split changes the ISIN and keeps the symbol, so a blank takes that of the nearest row in time."""
    if not rows["isin"].null_count():
        return rows
    known = (
        rows.drop_nulls(["isin", "_date"]).select("ticker", "_date", nearest="isin").sort("_date", "nearest")
    )
    return (
        rows.sort("_date", maintain_order=True)
        .join_asof(known, on="_date", by="ticker", strategy="nearest", check_sortedness=False)
        .with_columns(isin=pl.coalesce("isin", "nearest"))
    )


def holdings(shares: pl.DataFrame, funds: pl.DataFrame, r_statements: pl.DataFrame) -> pl.DataFrame:
    """Pledged units are still held. A cell that is no number is passed on as the quantity, to be refused."""
    unreadable = (pl.when(wide(name).is_null()).then(name) for name in _UNITS)
    total = pl.sum_horizontal(wide(name).fill_null(ZERO) for name in _UNITS).cast(pl.String)
    return pl.concat(
        rows.select(
            *_KEPT,
            source=pl.lit(source),
            market=pl.lit("exchange"),
            account=account(r_statements),
            date=pl.col("_date").cast(pl.String),
            isin=code("isin"),
            name=name,
            quantity=pl.coalesce(*unreadable, total),
            price="previous_closing_price",
        )
        for rows, source, name in (
            (shares, "zerodha_holdings", SYMBOL),
            (funds, "zerodha_fund_holdings", pl.col("symbol")),
        )
    )
