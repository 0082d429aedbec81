"""Brokers' reports of capital gains. They are a second opinion on tax, and never a source of trades."""

import re
from dataclasses import replace

import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.sources.document import Document, span
from pfetl_assets.sources.model import Reading, Unrecognised, Versioning
from pfetl_assets.sources.tabular.headers import Survey
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.tabular.names import key

TEXT, CODE, NUMBER, DAY = Cell.TEXT, Cell.CODE, Cell.NUMBER, Cell.DAY
_DERIVATIVES = re.compile(r"(?i)(equity\W+)?(f ?& ?o|futures?|options?|currency|commodity)\b[^0-9]*$")
_OF_PLAIN_PNL = {key("Realized P&L Pct."), key("Open Quantity")}

ZERODHA_EXITS = Layout(
    "zerodha_exits_raw",
    "the tradewise exits of a Zerodha tax P&L",
    required={"Symbol": CODE, "ISIN": CODE, "Entry Date": DAY, "Exit Date": DAY}
    | dict.fromkeys(("Quantity", "Buy Value", "Sell Value", "Profit"), NUMBER),
    optional=dict.fromkeys(("Period of Holding", "Fair Market Value", "Taxable Profit"), NUMBER),
    day="exit_date",
    blanks=("-",),
)
GROWW_FUND_GAINS = Layout(
    "groww_fund_gains_raw",
    "a Groww fund capital gains report",
    required={"Scheme Name": TEXT, "Purchase Date": DAY, "Redeem Date": DAY}
    | dict.fromkeys(("Matched Quantity", "Purchase Price", "Redeem Price"), NUMBER)
    | dict.fromkeys(("Short Term-Capital Gain", "Long Term-Capital Gain"), NUMBER),
    optional=dict.fromkeys(("Scheme Code", "Folio Number"), CODE)
    | dict.fromkeys(("Purchase Transaction Id", "Redeem Transaction Id"), CODE)
    | {"Category": TEXT, "Grandfathered Nav": NUMBER},
    day="redeem_date",
    blanks=("-", "NA", "N/A"),
)


def narrowed(surveys: list[Survey]) -> list[Survey]:
    """Of such a report, only its sold lots: its other sheets sum them up, or are about something else."""
    reports = [
        _lots_only(found)
        for found in surveys
        if any(h.matches and h.layout in (ZERODHA_EXITS, GROWW_FUND_GAINS) for h in found.headers)
    ]
    rows = (row for found in surveys for row in found.unusual.values())
    if not reports and any(_OF_PLAIN_PNL.issubset(key(cell) for cell in row if cell) for row in rows):
        raise Unrecognised(
            "It is Zerodha's P&L, which has no dates. Download the tradebook for the trades, "
            "and the tax P&L to compare gains."
        )
    return reports or surveys


def headings(found: Survey) -> dict[int, str]:
    """The lone cell above each header, by the header's row number. Empty if there is none."""
    above = _lines_above_headers(found)
    return {found.grid.rows[header]: _lone_cell(found, line) for header, line in above.items()}


def report(document: Document, kind: str, account: str, table: str, rows: pl.DataFrame) -> Reading:
    """Each row gains its heading, which gives its term. A report moves no as-of date, so it changes no figure."""
    starts = sorted(document.headings)
    titles = pl.Series([None, *(masked(document.headings[row]) or None for row in starts)], dtype=pl.String)
    places = pl.Series(starts, dtype=pl.Int64).search_sorted(rows["_source_row"])
    days = [*(document.preamble.period() or ()), *(span(rows["_date"]) or ())]
    return Reading(
        kind,
        Versioning.EXPORT,
        {table: rows.with_columns(heading=titles.gather(places))},
        account,
        (min(days), max(days)) if days else None,
        warnings=(*document.warnings,),
    )


def _lots_only(found: Survey) -> Survey:
    """Without the sections of derivatives, and without headings, which would pass for broken rows."""
    titles = {line for line in _lines_above_headers(found).values() if _lone_cell(found, line)}
    kept, is_derivative = set(), False
    for index in found.filled:
        if _DERIVATIVES.match(_lone_cell(found, index)):
            is_derivative = True
        elif index in titles:
            is_derivative = False
        elif not is_derivative:
            kept.add(index)
    # A heading stays in the grid and among the unusual rows, where `headings` finds it.
    return replace(found, filled=sorted(kept), headers=[h for h in found.headers if h.index in kept])


def _lines_above_headers(found: Survey) -> dict[int, int]:
    return {
        header.index: max((index for index in found.unusual if index < header.index), default=-1)
        for header in found.headers
    }


def _lone_cell(found: Survey, index: int) -> str:
    cells = [cell for cell in found.unusual.get(index, ()) if cell]
    return cells[0] if len(cells) == 1 else ""
