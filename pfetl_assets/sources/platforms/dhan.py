"""Dhan's global transaction report: one row for a day and a share, with both sides and their charges."""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.sources.common import Bronze, numbered, total_of
from pfetl_assets.sources.document import Document, Preamble, Source
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.tabular.names import snake
from pfetl_assets.sources.totals import REMEDY, checked_sum
from pfetl_assets.sources.trades.adapters import as_derivatives, as_orders, as_stt, each_side

_CHARGES = ("Brokerage", "GST", "SEBI Fees", "Stamp Duty", "Txn. Charges", "Oth. Charges")
_FIGURES = ("Buy Qty.", "Buy Value", "Sell Qty.", "Sell Value", "STT", "Gross Amount", *_CHARGES)
TRADES = Layout(
    "dhan_trades_raw",
    "Dhan's transaction report",
    required={"Date": Cell.DAY, "Scrip Name": Cell.TEXT, "Bill No.": Cell.ID}
    | dict.fromkeys(_FIGURES, Cell.NUMBER),
    optional={"Exchange": Cell.CODE},
    day="date",
    summaries=r"(?i)^net p&l$",
    event=EventColumns(subject=("scrip_name",), size="gross_amount", figures=("buy_qty", "sell_qty")),
)


def _read(document: Document) -> Reading:
    """`Gross Amount` is what the row came to after its charges. The footer's P&L leaves out open positions."""
    rows = document.tables[TRADES.table]
    net = wide("sell_value") - wide("buy_value") - wide(total_of("stt", *map(snake, _CHARGES)))
    if (wrong := rows.filter((net - wide("gross_amount")).abs() > 1)).height:
        raise Rejected(
            f"The values and charges in row {wrong['_source_row'][0]} miss its Gross Amount. {REMEDY}"
        )
    footer = Preamble(document.grids[0].cells.tail(10).rows())
    charges = rows.select(total_of("stt", *map(snake, _CHARGES)).alias("charges")).to_series()
    checked_sum(charges, footer.beside("Total Charges"), where="its Total Charges")
    return document.as_history("dhan_trades", document.account(document.preamble.beside("UCC"), "dhan"))


def _trades(bronze: Bronze) -> pl.DataFrame:
    """A contract is named as in `OPT NIFTY 28 Jul 2026 24000 CE`."""
    expiry = (
        pl.col("scrip_name")
        .str.extract(r"^(?:FUT|OPT) .*?(\d{1,2} \w{3} \d{4})")
        .str.to_date("%d %b %Y", strict=False)
    )
    rows = bronze["r_Dhan_Trades"].with_columns(
        source=pl.lit("dhan"),
        account="_account",
        name="scrip_name",
        contract=pl.when(expiry.is_not_null()).then("scrip_name"),
        expiry=expiry.cast(pl.String),
        buy_quantity="buy_qty",
        buy_amount="buy_value",
        sell_quantity="sell_qty",
        sell_amount="sell_value",
        charges=total_of(*map(snake, _CHARGES)),
        key=numbered("_account", "date", "scrip_name", "exchange"),
    )
    return each_side(rows)


PLATFORM = Platform(
    name="Dhan",
    tables=("r_Dhan_Trades",),
    sources=(Source((TRADES,), _read, LayoutHints(date_order="dmy")),),
    orders=(lambda bronze: as_orders(_trades(bronze)),),
    derivatives=(lambda bronze: as_derivatives(_trades(bronze)),),
    cash=(lambda bronze: as_stt(_trades(bronze)),),
)
