"""Charts as plain series. The page's script draws them, in the colours of its theme."""

from collections.abc import Sequence
from typing import NamedTuple

from pfetl_assets.report.blocks import Chart, Row


class Trace(NamedTuple):
    name: str
    column: str
    colour: str  # the name of a CSS variable
    shape: str = "line"  # line, dash, area, bar, or band: filled down to the trace before, an edge


def money_chart(
    title: str, rows: Sequence[Row], across: str, traces: Sequence[Trace], axis: str = ""
) -> Chart:
    """Across months, unless `axis` names a number."""
    series = [
        trace._asdict()
        | {"values": [None if row[trace.column] is None else int(row[trace.column] * 100) for row in rows]}
        for trace in traces
    ]
    places = [row[across] if axis else f"{row[across]:%Y-%m}" for row in rows]
    return Chart(title, {"across": places, "axis": axis, "series": series})
