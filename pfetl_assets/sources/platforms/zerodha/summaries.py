"""Compares a Zerodha holdings statement with the summary at the top of each of its sheets."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import polars as pl

from pfetl_assets.sources.document import Document, Preamble
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.tabular.layout import Layout
from pfetl_assets.sources.tabular.names import key
from pfetl_assets.sources.tabular.text import HEADER_WITHIN
from pfetl_assets.sources.totals import agreed, disagreement, figures, numbers

_VALUE = "Present Value"
# Each total's price column, and how far the rounding of that price can move one unit's worth.
_TOTALS = {
    _VALUE: ("previous_closing_price", Decimal("0.0001")),
    "Invested Value": ("average_price", Decimal("0.005")),
}
_PARTIAL = (
    "Rows are missing or changed, so it is read as partial: a holding that it lacks is not taken for sold. "
    "Download it again, and add it unedited."
)


def summary_of(
    document: Document, shares: Layout, funds: Layout, units: Sequence[str]
) -> tuple[Decimal | None, str | None]:
    """The stated value of all the rows, and a warning if they miss any summary. `units` add up to those held."""
    values = {}
    for title, summary, layouts in _summaries(document, shares, funds):
        tables = [document.tables[each.table] for each in layouts if each.table in document.tables]
        rows = pl.concat(tables, how="diagonal") if tables else pl.DataFrame()
        for label, (price, rounding) in _TOTALS.items():
            stated, held = figures(summary.beside(label)), _held(rows, units, price)
            if not stated or held is None:
                continue
            amounts = [quantity * each for quantity, each in held]
            total = agreed(amounts, stated, rounding * sum(quantity for quantity, _ in held))
            if total is None:
                return None, f"{disagreement(label.lower(), amounts, title, stated[0])} {_PARTIAL}"
            if label == _VALUE:
                values[layouts] = total
    apart = [values.get((each,)) for each in (shares, funds) if document.column(each, "isin").len()]
    added = None if None in apart or not values else sum(filter(None, apart), Decimal(0))
    return values.get((shares, funds), added), None


def _summaries(
    document: Document, shares: Layout, funds: Layout
) -> Iterator[tuple[str, Preamble, tuple[Layout, ...]]]:
    """Each sheet's summary, with the tables that it is of. The Combined sheet's shows a deleted sheet."""
    for grid in document.grids:
        rows = [row for row in grid.cells.head(HEADER_WITHIN).rows() if any(row)]
        keys = [{key(cell) for cell in row if cell} for row in rows]
        header = next((each for each in keys if key("Quantity Available") in each), set())
        layouts = tuple(each for each in (shares, funds) if header >= set(map(key, each.required)))
        if layouts:
            title = f"the summary of sheet {quoted(grid.sheet)}" if grid.sheet else "its summary"
            yield title, Preamble(rows), layouts


def _held(rows: pl.DataFrame, units: Sequence[str], price: str) -> list[tuple[Decimal, Decimal]] | None:
    """Each row's units and price. None if a cell is unreadable, or a cost is not known."""
    if rows.is_empty():
        return []
    # Zerodha has no purchase for discrepant units, and so no cost.
    if price == "average_price" and (rows["quantity_discrepant"].fill_null("0") != "0").any():
        return None
    columns = [numbers(rows[price]), *(numbers(rows[name].fill_null("0")) for name in units)]
    if None in columns:
        return None
    return [(sum(parts, Decimal(0)), each) for each, *parts in zip(*filter(None, columns), strict=True)]
