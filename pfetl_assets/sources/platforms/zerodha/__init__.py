"""Zerodha Console's tradebooks of shares, funds and derivatives, its holdings and tax P&L."""

import re
from dataclasses import replace

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide
from pfetl_assets.sources.common import DATED, Bronze, as_text, clock, code, numbered, word
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.gains import TERM, known_isins, looked_up, report
from pfetl_assets.sources.model import AccountName, Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.platforms.zerodha.summaries import summary_of
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.tabular.names import snake
from pfetl_assets.sources.trades.adapters import ticker_of

CODE, NUMBER, DAY = Cell.CODE, Cell.NUMBER, Cell.DAY
NO_ACCOUNT = "zerodha"
_COUNTED = (
    "Quantity Available",
    "Quantity Discrepant",
    "Quantity Pledged (Margin)",
    "Quantity Pledged (Loan)",
)
_SYMBOL = ticker_of(code("symbol"))
_IS_DERIVATIVE = ~code("segment").is_in(["EQ", "MF"]).fill_null(True)
_UNITS = tuple(map(snake, _COUNTED))

EXITS = Layout(
    "zerodha_exits_raw",
    "the tradewise exits of a Zerodha tax P&L",
    required={"Symbol": CODE, "ISIN": CODE, "Entry Date": DAY, "Exit Date": DAY}
    | dict.fromkeys(("Quantity", "Buy Value", "Sell Value", "Profit"), NUMBER),
    optional=dict.fromkeys(("Period of Holding", "Fair Market Value", "Taxable Profit"), NUMBER),
    day="exit_date",
    blanks=("-",),
    summed=("buy_value", "sell_value", "profit", "taxable_profit"),
)
TRADES = Layout(
    "zerodha_trades_raw",
    "a Zerodha tradebook",
    required={"symbol": CODE, "trade_date": DAY, "trade_type": CODE, "quantity": NUMBER, "price": NUMBER}
    | {"trade_id": Cell.ID, "order_id": Cell.ID, "order_execution_time": Cell.MOMENT},
    optional=dict.fromkeys(("isin", "exchange", "segment", "series", "auction"), CODE) | {"expiry_date": DAY},
    day="trade_date",
    event=EventColumns(
        subject=("trade_type", "symbol"),
        size="quantity",
        figures=("price",),
        worth=("quantity", "price"),
        id="trade_id",
        time="order_execution_time",
    ),
)


def _holdings_layout(table: str, has: tuple[str, ...], lacks: tuple[str, ...]) -> Layout:
    figures = ("Quantity Long Term", "Average Price", "Unrealized P&L", "Unrealized P&L Pct.")
    return Layout(
        table,
        "a Zerodha holdings statement",
        required=dict.fromkeys(("Symbol", "ISIN", *has), CODE)
        | dict.fromkeys((*_COUNTED, "Previous Closing Price"), NUMBER),
        optional=dict.fromkeys(figures, NUMBER),
        unless=lacks,
        aliases={"Unrealize P&L Pct.": "Unrealized P&L Pct."},
        blanks=("-",),
    )


SHARES = _holdings_layout("zerodha_holdings_raw", ("Sector",), ("Instrument Type",))
FUNDS = _holdings_layout("zerodha_fund_holdings_raw", ("Instrument Type",), ("Sector",))
_COMBINED = _holdings_layout("combined", ("Sector", "Instrument Type"), ())


def _stated_account(document: Document) -> AccountName:
    """A CSV has the client id only in its name."""
    named = re.match(r"(?i)(?:tradebook|holdings|taxpnl)-([A-Z]{2,3}[0-9]{3,4})\b", document.name)
    return document.account(
        document.preamble.beside("Client ID"), NO_ACCOUNT, named=named and named[1].upper()
    )


def _read_trades(document: Document) -> Reading:
    return document.as_history("zerodha_trades", _stated_account(document))


def _read_holdings(document: Document) -> Reading:
    """The Combined sheet repeats the other two, so it counts only if it was saved alone.

    People delete rows before saving, and the rest still prove what they list: such a file is partial.
    """
    tables = dict(document.tables)
    combined = tables.pop(_COMBINED.table, None)
    if not tables and combined is not None:
        is_fund = pl.col("instrument_type").is_not_null()
        tables = {
            SHARES.table: combined.filter(~is_fund).drop("instrument_type"),
            FUNDS.table: combined.filter(is_fund).drop("sector"),
        }
    used = replace(document, tables=tables)
    value, fault = summary_of(used, SHARES, FUNDS, _UNITS)
    reading = used.as_snapshot(
        "zerodha_holdings", _stated_account(document), document.preamble.as_on(), value
    )
    return replace(reading, is_partial=True, warnings=(*reading.warnings, fault)) if fault else reading


def _read_tax_pnl(document: Document) -> Reading:
    return report(
        document, "zerodha_tax_pnl", _stated_account(document), EXITS.table, document.tables[EXITS.table]
    )


def _account(r_statements: pl.DataFrame) -> pl.Expr:
    """If the other files know of just one client id, a CSV that has lost its own is that one's."""
    known = set(r_statements.filter(pl.col("kind").str.starts_with("zerodha"))["_account"]) - {NO_ACCOUNT}
    return pl.col("_account").replace({NO_ACCOUNT: known.pop()} if len(known) == 1 else {})


def _orders(bronze: Bronze) -> pl.DataFrame:
    is_fund = code("segment").eq_missing("MF")
    rows = _with_isins(
        bronze["r_Zerodha_Trades"]
        .filter(~_IS_DERIVATIVE)
        .with_columns(
            code("isin"), account=_account(bronze["r_Statements"]), ticker=pl.when(~is_fund).then(_SYMBOL)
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
        *(*DATED, "account", "isin", "ticker", "quantity"),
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


def _derivatives(bronze: Bronze) -> pl.DataFrame:
    """Currency and commodity contracts count lots, of a size that the file does not give: the gate reports them."""
    account, side = _account(bronze["r_Statements"]), word("trade_type")
    return (
        bronze["r_Zerodha_Trades"]
        .filter(_IS_DERIVATIVE)
        .select(
            *(*DATED, "quantity"),
            source=pl.lit("zerodha_trades"),
            account=account,
            date="trade_date",
            time=clock("order_execution_time"),
            side=pl.when(code("segment") == "FO")
            .then(side)
            .otherwise(pl.format("{} in {}", side, "segment")),
            contract=code("symbol"),
            expiry="expiry_date",
            amount=pl.coalesce(as_text(wide("quantity") * rounded(wide("price"))), "price"),
            key=numbered(
                account,
                "trade_date",
                "symbol",
                pl.col("trade_id").str.strip_chars_start("0"),
                side,
                "quantity",
            ),
        )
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


def _holdings(bronze: Bronze) -> pl.DataFrame:
    """Pledged units are still held. A cell that is no number is passed on as the quantity, to be refused."""
    unreadable = (pl.when(wide(name).is_null()).then(name) for name in _UNITS)
    total = pl.sum_horizontal(wide(name).fill_null(ZERO) for name in _UNITS).cast(pl.String)
    return pl.concat(
        rows.select(
            *DATED,
            source=pl.lit(source),
            market=pl.lit("exchange"),
            account=_account(bronze["r_Statements"]),
            date=pl.col("_date").cast(pl.String),
            isin=code("isin"),
            name=name,
            quantity=pl.coalesce(*unreadable, total),
            price="previous_closing_price",
            cost=pl.when(wide("quantity_discrepant") == 0).then(as_text(wide(total) * wide("average_price"))),
        )
        for rows, source, name in (
            (bronze["r_Zerodha_Holdings"], "zerodha_holdings", _SYMBOL),
            (bronze["r_Zerodha_Fund_Holdings"], "zerodha_fund_holdings", pl.col("symbol")),
        )
    )


def _gains(bronze: Bronze, references: pl.DataFrame) -> pl.DataFrame:
    rows = bronze["r_Zerodha_Exits"]
    by_symbol = known_isins(references.filter(currency="INR"), pl.col("ticker"))
    return rows.select(
        *(*DATED, "quantity"),
        date="exit_date",
        acquired_on="entry_date",
        isin=pl.coalesce(code("isin"), looked_up(_SYMBOL, by_symbol)),
        name="symbol",
        term=TERM,
        cost="buy_value",
        gain="profit",
        taxable_gain=pl.coalesce("taxable_profit", "profit"),
    )


PLATFORM = Platform(
    name="Zerodha",
    tables=("r_Zerodha_Trades", "r_Zerodha_Holdings", "r_Zerodha_Fund_Holdings", "r_Zerodha_Exits"),
    sources=(
        Source((EXITS,), _read_tax_pnl, LayoutHints(date_order="dmy")),
        Source((TRADES,), _read_trades, LayoutHints(date_order="dmy")),
        Source((SHARES, FUNDS, _COMBINED), _read_holdings),
    ),
    gain_layouts=(EXITS,),
    refusals={
        ("Realized P&L Pct.", "Open Quantity"): "It is Zerodha's P&L, which has no dates. "
        "Download the tradebook for the trades, and the tax P&L to compare gains."
    },
    orders=(_orders,),
    derivatives=(_derivatives,),
    holdings=(_holdings,),
    gains=(_gains,),
    with_accounts=lambda r_statements: r_statements.with_columns(_account(r_statements)),
    holdings_kinds=("zerodha_holdings",),
    share_gain_kinds=("zerodha_tax_pnl",),
    off_exchange_sources=("zerodha_fund_trades", "zerodha_fund_holdings"),
)
