"""Angel One's tax P&L: each sold lot with its purchase, the year-end holdings, dividends and charges.

It is a source of trades only on days that no trade history of the same account covers.
"""

from dataclasses import replace

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import DATED, Bronze, as_text, code, numbered, total_of
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.stacked import document_of, parts_of
from pfetl_assets.sources.tabular.dates import leading_day
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.tabular.names import snake
from pfetl_assets.sources.totals import checked_sum
from pfetl_assets.sources.trades.adapters import as_derivatives, as_orders, as_stt, contract_of
from pfetl_assets.sources.trades.reader import KIND as TRADE_HISTORY

KIND, SOURCE = "angel_one_tax_pnl", "angel_one"
_EQUITY, _DERIVATIVES, _DIVIDENDS, _FEES = (
    f"angel_one_{name}_raw" for name in ("equity", "derivatives", "dividends", "charges")
)
_SHARE = {"ISIN": Cell.CODE, "Scrip Name": Cell.CODE}
_LEVIES = "Charges and Statutory Levies"
# Each table has its own words for one thing.
_ALIASES = {"Quantity": "Qty", f"Total {_LEVIES}": _LEVIES, f"Buy {_LEVIES}": _LEVIES, "Buy STT": "STT"}


def _layout(
    table: str, label: str, days: tuple[str, ...], figures: tuple[str, ...], **others: Cell
) -> Layout:
    """The last of `days` dates a row."""
    return Layout(
        table,
        label,
        required=(others or _SHARE) | dict.fromkeys(days, Cell.DAY) | dict.fromkeys(figures, Cell.NUMBER),
        optional=dict.fromkeys((_LEVIES, "STT", "Strike Price"), Cell.NUMBER) | {"Option Type": Cell.CODE},
        day=snake(days[-1]) if days else None,
        aliases=_ALIASES,
        blanks=("-",),
        summed=tuple(snake(name) for name in figures if name.endswith(("Value", "Amount"))),
    )


_VALUES = ("Qty", "Buy Value", "Sell Value")
_LAYOUTS = (
    _layout(_EQUITY, "intraday", ("Transaction Date",), _VALUES),
    _layout(_EQUITY, "delivery", ("Buy Date", "Sell Date"), _VALUES),
    _layout(_EQUITY, "buyback", ("Buy Date", "Buyback Date"), ("Qty", "Buy Value", "Buyback Value")),
    _layout(_EQUITY, "transfer", ("Buy Date", "Transfer Date"), ("Qty", "Buy Value", "Transfer Value")),
    _layout(_EQUITY, "open sell", ("Sell Date",), ("Qty", "Sell Value")),
    _layout(_EQUITY, "holdings", (), ("Qty", "Buy Value", "Closing rate")),
    _layout(
        _DERIVATIVES, "derivatives", ("Expiry date", "Buy Date", "Sell date"), _VALUES, symbol_name=Cell.CODE
    ),
    _layout(_DIVIDENDS, "dividends", ("Dividend Date",), ("Qty", "Dividend Amount")),
    _layout(_FEES, "charges", ("Posting Date",), ("Debit Amount", "Credit Amount"), charge=Cell.TEXT),
)
_BREAKUP = _layout(_EQUITY, "breakup", (), ("Total Qty", "DP Qty"))


def _read(file: RawFile) -> Reading | None:
    title = file.title
    if not (title.search(r"^angel (one|broking)") and title.search(r"^(financial year|p&l summary)")):
        return None
    first, last = (leading_day(title.beside(label) or "") for label in ("From Date", "To Date"))
    if not (first and last):
        raise Rejected("Its From Date or To Date is missing. Download it again, unchanged.")
    parts = [part for grid in file.grids for part in parts_of(grid, _LAYOUTS, [_BREAKUP])]
    document = document_of(file, parts, LayoutHints(date_order="dmy"))
    summary = replace(title, rows=file.grids[0].cells.rows())
    checked_sum(document.column(_LAYOUTS[-2], "dividend_amount"), summary.beside("Total Dividend Earned"))
    held_on = min(last, leading_day(title.beside("Date Of Download") or "") or last)
    tables = {
        name: rows.with_columns(pl.col("_date").fill_null(held_on)) for name, rows in document.tables.items()
    }
    if _EQUITY not in tables:
        raise Rejected("Its sheet of equity trades is missing. Download it again, unchanged.")
    account = document.account(title.beside("Client Id"), "angel-one")
    return replace(
        replace(document, tables=tables).as_history(KIND, account), period=(first, held_on), latest=held_on
    )


def _legs(
    rows: pl.DataFrame, bronze: Bronze, closing: pl.Expr, sold_on: pl.Expr, proceeds: pl.Expr
) -> pl.DataFrame:
    """Each lot's purchase and its sale. The charges of both are given as one figure, and go with the sale."""
    bought_on = pl.coalesce("buy_date", pl.when(section="intraday").then(sold_on))
    lots = rows.with_columns(
        source=pl.lit(SOURCE),
        account="_account",
        quantity="qty",
        key=numbered("_account", "section", "name", bought_on, sold_on, "qty", "buy_value"),
    )
    is_trade = closing != "gift"
    bought = lots.filter(bought_on.is_not_null()).with_columns(
        side=pl.lit("buy"), date=bought_on, amount="buy_value", charges=None, stt=None
    )
    sold = lots.with_columns(
        side=closing,
        date=sold_on,
        amount=pl.when(is_trade).then(proceeds),
        charges=pl.when(is_trade).then("charges"),
    )
    legs = pl.concat([bought, sold], how="diagonal_relaxed").with_columns(
        key=pl.format("{} {}", "key", "side"), _date=pl.col("date").str.to_date("%F", strict=False)
    )
    histories = (
        bronze["r_Statements"].filter(kind=TRADE_HISTORY).select("_account", "period_start", "period_end")
    )
    covered = legs.join(histories, "_account").filter(
        pl.col("_date").is_between("period_start", "period_end")
    )
    return legs.join(covered, "key", "anti")


def _shares(bronze: Bronze) -> pl.DataFrame:
    """On an intraday trade STT is an expense."""
    is_intraday, levies = pl.col("section") == "intraday", snake(_LEVIES)
    rows = (
        bronze["r_Angel_One_Equity"]
        .filter(pl.col("section") != "holdings")
        .with_columns(
            code("isin"),
            name="scrip_name",
            ticker=code("scrip_name"),
            charges=pl.when(is_intraday).then(total_of(levies, "stt")).otherwise(levies),
            stt=pl.when(~is_intraday).then("stt"),
        )
    )
    closing = pl.col("section").replace_strict({"buyback": "buyback", "transfer": "gift"}, default="sell")
    sold_on = pl.coalesce("sell_date", "transaction_date", "buyback_date", "transfer_date")
    return _legs(rows, bronze, closing, sold_on, pl.coalesce("sell_value", "buyback_value")).with_columns(
        name=None
    )


def _derivatives(bronze: Bronze) -> pl.DataFrame:
    rows = bronze["r_Angel_One_Derivatives"].with_columns(
        name=contract_of("symbol_name", "section", "expiry_date", "strike_price", "option_type"),
        expiry="expiry_date",
        charges=snake(_LEVIES),
    )
    legs = _legs(rows, bronze, pl.lit("sell"), pl.col("sell_date"), pl.col("sell_value"))
    return as_derivatives(legs.with_columns(contract="name"))


def _dividends(bronze: Bronze) -> pl.DataFrame:
    return bronze["r_Angel_One_Dividends"].select(
        *(*DATED, code("isin")),
        source=pl.lit(SOURCE),
        account="_account",
        date="dividend_date",
        side=pl.lit("dividend"),
        ticker=code("scrip_name"),
        quantity="qty",
        amount="dividend_amount",
        currency=pl.lit("INR"),
        key=numbered("_account", "dividend_date", "isin", "dividend_amount"),
    )


def _fees(bronze: Bronze) -> pl.DataFrame:
    return bronze["r_Angel_One_Charges"].select(
        *DATED,
        source=pl.lit(SOURCE),
        account="_account",
        date="posting_date",
        kind=pl.lit("fee"),
        description="charge",
        amount=as_text(wide(total_of("credit_amount")) - wide(total_of("debit_amount"))),
        key=numbered("_account", "posting_date", "charge", "debit_amount", "credit_amount"),
    )


def _holdings(bronze: Bronze) -> pl.DataFrame:
    return (
        bronze["r_Angel_One_Equity"]
        .filter(section="holdings")
        .select(
            *(*DATED, code("isin")),
            source=pl.lit(SOURCE),
            market=pl.lit("exchange"),
            account="_account",
            date=pl.col("_date").cast(pl.String),
            name="scrip_name",
            quantity="qty",
            price="closing_rate",
            cost="buy_value",
        )
    )


PLATFORM = Platform(
    name="Angel One",
    tables=("r_Angel_One_Equity", "r_Angel_One_Derivatives", "r_Angel_One_Dividends", "r_Angel_One_Charges"),
    readers=(_read,),
    orders=(lambda bronze: as_orders(_shares(bronze)), _dividends),
    derivatives=(_derivatives,),
    cash=(lambda bronze: as_stt(_shares(bronze)), _fees),
    holdings=(_holdings,),
    holdings_kinds=(KIND,),
)
