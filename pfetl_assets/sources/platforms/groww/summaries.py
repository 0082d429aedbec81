"""Checks Groww's reports against their own summaries. Each function raises `Rejected` if the rows miss one."""

import re
from collections.abc import Iterator
from decimal import Decimal

import polars as pl

from pfetl_assets.sources.document import Document
from pfetl_assets.sources.gains import TERM
from pfetl_assets.sources.tabular.headers import TOTAL
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.totals import PAISA, checked_sum, numbers

_BY_SCRIP = "Scrip Level"
_TERMS = {"intraday": "Intraday P&L", "short": "Short Term P&L", "long": "Long Term P&L"}


def checked_stock_holdings(document: Document, layout: Layout) -> Decimal | None:
    """The stated market value. The cost is checked too, since a share that is worth nothing shows only there."""
    value = document.checked_total(layout, "closing_value", document.preamble.beside("Closing Value"))
    if (units := numbers(document.column(layout, "quantity"))) is not None:
        rounding = PAISA * sum(map(abs, units))  # a row's cost is its quantity times a rounded average
        checked_sum(
            document.column(layout, "buy_value"), document.preamble.beside("Invested Value"), slack=rounding
        )
    return value


def checked_fund_holdings(document: Document, layout: Layout) -> Decimal | None:
    """The stated market value."""
    value = document.checked_total(
        layout, "current_value", document.preamble.below("Current Portfolio Value")
    )
    document.checked_total(layout, "invested_value", document.preamble.below("Total Investments"))
    return value


def check_pnl(document: Document, sold: Layout, held: Layout) -> None:
    """The summary has only gains, which can cancel. The second sheet totals the values as well."""
    document.checked_total(sold, "realised_pnl", document.preamble.beside("Realised P&L"))
    document.checked_total(held, "unrealised_pnl", document.preamble.beside("Unrealised P&L"))
    for total in _scrip_totals(document):
        layout = sold if key("Sell value") in total else held
        for column in layout.summed:
            where = f'the sheet "{_BY_SCRIP}"'
            checked_sum(document.column(layout, column), total.get(key(column)), where=where)


def _scrip_totals(document: Document) -> Iterator[dict[str, str | None]]:
    """Each `Total` row, by the keys of the header above it."""
    header: list[str] = []
    for row in document.sheet(_BY_SCRIP):
        keys = [key(cell or "") for cell in row]
        if key("ISIN") in keys:
            header = keys
        elif header and re.match(TOTAL, next(filter(None, row))):
            yield dict(zip(header, row, strict=True))


def check_terms(document: Document, lots: pl.DataFrame) -> None:
    """A capital gains report sums up each term. Lots under no heading may be of any."""
    if lots["heading"].null_count():
        return
    for term, label in _TERMS.items():
        gains = lots.filter(TERM.eq(term))["realised_pnl"]
        checked_sum(gains, document.preamble.beside(label), what=label)
