"""Kuvera's list of fund orders. It names no account and no ISIN."""

import polars as pl

from pfetl_assets.sources.common import DATED, Bronze, folio_if_several, numbered, side_of, with_reinvested
from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.trades.proof import doubt

ORDERS = Layout(
    "kuvera_orders_raw",
    "Kuvera's transactions",
    required={"Date": Cell.DAY, "Name of the Fund": Cell.TEXT, "Order": Cell.CODE}
    | dict.fromkeys(("Units", "NAV", "Amount (INR)"), Cell.NUMBER),
    optional={"Folio Number": Cell.ID, "Current Nav": Cell.NUMBER},
    day="date",
    event=EventColumns(
        subject=("order", "name_of_the_fund"),
        size="units",
        figures=("nav", "amount_inr"),
        worth=("amount_inr",),
        is_worded=True,
    ),
)


def _read(document: Document) -> Reading:
    return document.as_history("kuvera_orders", document.account(None, "kuvera"))


def _orders(bronze: Bronze) -> pl.DataFrame:
    """Funds are renamed between downloads, so the NAV stands for the fund in the key."""
    orders = bronze["r_Kuvera_Orders"].select(
        *(*DATED, "date"),
        source=pl.lit("kuvera"),
        account="_account",
        side=side_of("order"),
        name="name_of_the_fund",
        folio=folio_if_several("folio_number", "name_of_the_fund"),
        quantity="units",
        price="nav",
        amount="amount_inr",
        currency=pl.lit("INR"),
        key=numbered("_account", "date", side_of("order"), "units", "nav", "amount_inr"),
    )
    return with_reinvested(orders.with_columns(doubt=doubt()))


PLATFORM = Platform(
    name="Kuvera",
    tables=("r_Kuvera_Orders",),
    sources=(Source((ORDERS,), _read),),
    orders=(_orders,),
    off_exchange_sources=("kuvera",),
)
