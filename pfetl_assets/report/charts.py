"""Plotly figures as plain data. A colour is the name of a CSS variable, which the page resolves for its theme."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pfetl_assets.report.blocks import Chart, Money, Row

_TICKS = {" crore": " Cr", " lakh": " L", " million": " M"}


class Trace(NamedTuple):
    name: str  # never a user's text, since Plotly reads tags in it
    column: str
    colour: str
    shape: str = "line"  # line, dash, area, bar, or band: filled down to the trace before, an edge


def money_chart(
    title: str, rows: Sequence[Row], across: str, traces: Sequence[Trace], money: Money, axis: str = ""
) -> Chart:
    largest = max((abs(row[trace.column] or 0) for row in rows for trace in traces), default=0)
    size, word = next(((size, word) for size, word in money.units if largest >= size), (1, ""))
    data = [
        _style(trace, rows)
        | {
            "name": trace.name,
            "x": [row[across] if axis else str(row[across]) for row in rows],
            "y": [None if row[trace.column] is None else float(row[trace.column] / size) for row in rows],
            "customdata": [money.short(row[trace.column]) for row in rows],
            "hovertemplate": "%{customdata}",
        }
        for trace in traces
    ]
    layout = {
        "xaxis": {"title": {"text": axis}} if axis else {"type": "date", "hoverformat": "%b %Y"},
        "yaxis": {
            "ticksuffix": _TICKS.get(word, ""),
            "tickprefix": "₹" if money.currency == "INR" else "",
            "tickformat": ",~f",
        },
    }
    return Chart(title, {"data": data, "layout": layout})


def _style(trace: Trace, rows: Sequence[Row]) -> dict[str, Any]:
    if trace.shape == "bar":
        faded = [0.35 if row.get("is_provisional") else 1 for row in rows]
        return {"type": "bar", "marker": {"color": f"--{trace.colour}", "opacity": faded}}
    width = {"edge": 0, "band": 0, "dash": 1.5}.get(trace.shape, 2.5)
    return {
        "type": "scatter",
        "mode": "lines" if len(rows) > 1 else "markers",
        "line": {
            "color": f"--{trace.colour}",
            "width": width,
            "dash": "dot" if trace.shape == "dash" else "solid",
        },
        "fill": {"area": "tozeroy", "band": "tonexty"}.get(trace.shape, "none"),
        "fillcolor": "--wash",
        "showlegend": width > 0,
    }
