"""Lines of text with more or fewer cells than their header.

An unquoted `1,234.50` moves every later cell one column along, and each may still look valid there.
"""

from pfetl_assets.sources.model import Rejected
from pfetl_assets.sources.redaction import is_private
from pfetl_assets.sources.tabular.grid import Grid, quoted

_LISTED = 10


def check_widths(
    grid: Grid,
    header: int,
    indices: list[int],
    warnings: list[str],
    *,
    ends_filled: bool,
    hand_kept: bool = False,
) -> None:
    """`header` is its index, and `ends_filled` whether its last column has a value in every row."""
    if (widths := grid.widths) is None:
        return
    width = widths[header]
    named = max(position for position, title in enumerate(grid.cells.row(header)) if title) + 1
    long = [index for index in indices if widths[index] > width]
    # A spare separator at the end of a line is harmless, provided that no shift could have caused it.
    is_habit = len(long) == len(indices) > 1 and len({widths[index] for index in long}) == 1
    if long and (ends_filled or is_habit):
        overflows = [any(row[width:]) for row in grid.cells[long].iter_rows()]
        long = [index for index, overflow in zip(long, overflows, strict=True) if overflow]
    if long:
        raise Rejected(
            f"{_described(grid, header, long, 'more')} Put quotation marks around any value that "
            "holds the separator, or remove the extra cell."
        )
    short = [index for index in indices if widths[index] < named]
    if short and not hand_kept:
        raise Rejected(f"{_described(grid, header, short, 'fewer')} The file may be cut: download it again.")
    if short:
        warnings.append(f"{_described(grid, header, short, 'fewer')} The last columns are taken as empty.")


def _described(grid: Grid, header: int, indices: list[int], amount: str) -> str:
    # Cells have shifted, so if any column is private, no cell is known not to be.
    cells = (
        []
        if any(is_private(title) for title in grid.cells.row(header) if title)
        else grid.cells.row(indices[0])
    )
    values = " | ".join(cell for cell in cells if cell)
    others = ", ".join(str(grid.rows[index]) for index in indices[1:_LISTED])
    return (
        f"There are {amount} cells in {grid.place(indices[0])} than in the header"
        + (f": {quoted(values)}." if values else ".")
        + (
            f" The same is true of row {others}{' and more' if len(indices) > _LISTED else ''}."
            if others
            else ""
        )
    )
