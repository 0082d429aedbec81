"""The day of each entry: which of day and month comes first, and the year where the rows leave it out."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from pfetl_assets.sources.tabular.conventions import Question, settle
from pfetl_assets.sources.tabular.dates import ORDERS, YEARLESS, is_unpadded, moment_readings, serial_readings

Period = tuple[date, date]
_SLACK = 45  # days by which a card's rows may lie before its period


def read_days(
    cells: Sequence[str],
    question: Question,
    period: Callable[[str], Period | None],
    *,
    setting: str | None,
    is_indian: bool,
) -> tuple[dict[str, date], str]:
    """The day of each cell that can be read, and the order. `period` is the title's, under an order."""
    distinct = list(dict.fromkeys(cells))
    # One bare number among dates is more likely a misplaced amount.
    reader = serial_readings if all(map(serial_readings, distinct)) else moment_readings
    readings = {text: reader(text) or _with_year(text, period) for text in distinct}
    order = setting or _order(cells, readings, question, period, is_indian=is_indian)
    return {text: _day(found[order]) for text, found in readings.items() if order in found}, order


def _day(moment: str) -> date:
    return date.fromisoformat(moment[:10])


def _with_year(text: str, period: Callable[[str], Period | None]) -> Mapping[str, str]:
    """The last such day that is not after the statement's end."""
    if not YEARLESS.fullmatch(text) or not (stated := period("dmy")):
        return {}
    mark = re.findall(r"\W", text)[0]
    years = (moment_readings(f"{text}{mark}{year}") for year in (stated[1].year, stated[1].year - 1))
    return next((found for found in years if "dmy" in found and _day(found["dmy"]) <= stated[1]), {})


def _order(
    cells: Sequence[str],
    readings: Mapping[str, Mapping[str, str]],
    question: Question,
    period: Callable[[str], Period | None],
    *,
    is_indian: bool,
) -> str:
    """Where every date makes sense both ways, a statement still lies within its period and runs in order."""
    readable = [readings[cell] for cell in cells if readings[cell]]
    fitting = [order for order in ORDERS[:2] if all(order in found for found in readable)]
    days = {order: [_day(found[order]) for found in readable] for order in fitting}
    if fitting == ["mdy"] and _is_within(days["mdy"], period("mdy") or period("dmy")):
        return "mdy"
    if len(days) == 2 and days["dmy"] != days["mdy"]:
        likely = [order for order in fitting if _is_within(days[order], period(order))] or fitting
        likely = [order for order in likely if _is_in_order(days[order])] or likely
        if likely == ["dmy"] or (
            likely == ["mdy"] and (not is_indian or _is_within(days["mdy"], period("mdy")))
        ):
            return likely[0]
        if not is_indian and _span(days["mdy"]) < _span(days["dmy"]) and len(set(days["dmy"])) > 1:
            question = replace(question, usual=None)
    if any(map(is_unpadded, readings)):
        question = replace(question, usual=None)
    # No statement writes 24/01/02 for 2 January, and that reading would leave most others in doubt.
    return settle(readings, replace(question, choices=ORDERS[:2] if fitting else ORDERS))


def _is_within(days: list[date], period: Period | None) -> bool:
    return bool(period and all((period[0] - day).days <= _SLACK and day <= period[1] for day in days))


def _is_in_order(days: list[date]) -> bool:
    steps = {(later > earlier) for earlier, later in pairwise(days) if later != earlier}
    return len(steps) <= 1


def _span(days: list[date]) -> int:
    return (max(days) - min(days)).days
