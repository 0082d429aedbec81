"""Brokers' reports of capital gains. They are a second opinion on tax, and give only the purchases that orders lack."""

import re
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.sources.common import word
from pfetl_assets.sources.document import Document, span
from pfetl_assets.sources.model import AccountName, Reading, Unrecognised, Versioning
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.tabular.headers import Survey
from pfetl_assets.sources.tabular.names import key

TERM = word("heading").str.extract("(intraday|short|long)")
_DERIVATIVES = re.compile(r"(?i)(equity\W+)?(f ?& ?o|futures?|options?|currency|commodity)\b[^0-9]*$")


def narrowed(surveys: list[Survey], platforms: Sequence[Platform]) -> list[Survey]:
    """Of such a report, only its sold lots: its other sheets sum them up, or are about something else."""
    layouts = [layout for platform in platforms for layout in platform.gain_layouts]
    reports = [
        _lots_only(found)
        for found in surveys
        if any(h.matches and h.layout in layouts for h in found.headers)
    ]
    if not reports:
        _refuse_useless(surveys, platforms)
    return reports or surveys


def _refuse_useless(surveys: list[Survey], platforms: Sequence[Platform]) -> None:
    rows = [{key(cell) for cell in row if cell} for found in surveys for row in found.unusual.values()]
    for platform in platforms:
        for headers, reason in platform.refusals.items():
            if any(row.issuperset(map(key, headers)) for row in rows):
                raise Unrecognised(reason)


def headings(found: Survey) -> dict[int, str]:
    """The lone cell above each header, by the header's row number. Empty if there is none."""
    above = _lines_above_headers(found)
    return {found.grid.rows[header]: _lone_cell(found, line) for header, line in above.items()}


def report(document: Document, kind: str, account: AccountName, table: str, rows: pl.DataFrame) -> Reading:
    """Each row gains its heading, which gives its term. A report moves no as-of date."""
    starts = sorted(document.headings)
    titles = pl.Series([None, *(masked(document.headings[row]) or None for row in starts)], dtype=pl.String)
    places = pl.Series(starts, dtype=pl.Int64).search_sorted(rows["_source_row"])
    days = [*(document.preamble.period() or ()), *(span(rows["_date"]) or ())]
    return Reading(
        kind,
        Versioning.EXPORT,
        {table: rows.with_columns(heading=titles.gather(places))},
        account.name,
        (min(days), max(days)) if days else None,
        warnings=(*document.warnings,),
        basis=account.basis,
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


def known_isins(references: pl.DataFrame, spelling: pl.Expr) -> dict[str, str]:
    """The ISIN that the user's other files last gave to each spelling."""
    return dict(references.sort("last_seen", "isin").select(spelling, "isin").drop_nulls().iter_rows())


def looked_up(spelling: pl.Expr, isins: dict[str, str]) -> pl.Expr:
    return spelling.replace_strict(isins, default=None, return_dtype=pl.String)
