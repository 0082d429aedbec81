"""Gathers the lines under a header into the rows of its table.

A row has one line with its amount. Its narration may wrap below that line, above it, or both, so the lines between
two amounts are divided at the widest gap.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pfetl_assets.sources.pdf.columns import Columns
from pfetl_assets.sources.pdf.lines import Line, Phrase
from pfetl_assets.sources.statements.figures import is_figure
from pfetl_assets.sources.statements.headings import MONEY, role_of
from pfetl_assets.sources.statements.rows import TOTAL
from pfetl_assets.sources.statements.summary import SUMMARY_CELL
from pfetl_assets.sources.tabular.dates import is_day

_WRAPPED = 1.5  # heights; lines further apart are not of one row
_ADJOINING = 3.5  # heights; an undated row further from the table is not of it
_FOOTER = re.compile(r"(?i)page \d|[-*=_]{5}|end of statement")


@dataclass(eq=False)
class Placed:
    """A line, with its text by column. What is beside the table is in column None."""

    line: Line
    texts: dict[int | None, str]
    widths: dict[int | None, float]
    has_amount: bool
    is_run_on: bool

    def gap(self, below: "Placed") -> float:
        return below.line.middle - self.line.middle if self.line.page == below.line.page else float("inf")


def placed(line: Line, phrases: Sequence[Phrase], columns: Columns) -> Placed:
    places = [(columns.of(phrase), phrase) for phrase in phrases]
    texts: dict[int | None, str] = {}
    for place, phrase in places:
        texts[place] = f"{texts[place]} {phrase.text}" if place in texts else phrase.text
    roles = {place: role_of(columns.headings[place].text) for place in texts if place is not None}
    money = [texts[place] for place, role in roles.items() if role in (*MONEY, "either")]
    is_label = any(SUMMARY_CELL.fullmatch(texts[place]) or _FOOTER.match(texts[place]) for place in roles)
    is_prose = any(
        role in ("date", "value_date")
        and not re.fullmatch(r"(?i)(?!.*(xx|\*\*|\d{5}))[\d\W]*([a-z]{2,9})?[\d\W]*([ap]m)?", texts[place])
        for place, role in roles.items()
    )
    has_amount = any(map(is_figure, money))
    is_marker = all(len(text) <= 3 for text in money)
    widths = {place: sum(p.right - p.left for own, p in places if own == place) for place in texts}
    is_run_on = bool(roles) and not has_amount and is_marker and not is_label and not is_prose
    return Placed(line, texts, widths, has_amount, is_run_on)


def rows_of(lines: list[Placed], day: int) -> list[list[Placed]]:
    """Each row's lines. `day` is the column of dates."""
    lines = [line for line in lines if line.texts.keys() - {None}]
    anchors = [index for index, line in enumerate(lines) if line.has_amount]
    bounds = list(pairwise([-1, *anchors, len(lines)]))
    splits = [_split(lines, upper, lower) for upper, lower in bounds]
    # Where the gaps do not tell, rows wrap as the first does, or as those that the gaps do tell of.
    leads = any(
        split is not None and split < lower - 1
        for split, (_, lower) in list(zip(splits, bounds, strict=True))[1:-1]
    )
    leads = leads or (
        bool(anchors) and anchors[0] > 0 and lines[anchors[0] - 1].is_run_on and splits[0] != anchors[0] - 1
    )
    trails = bool(anchors) and len(_attached(lines, anchors[-1], len(lines), 1)) > 0
    rows: list[list[Placed]] = []
    above = 0
    for split, (upper, lower) in zip(splits, bounds, strict=True):
        if upper < 0:
            split = upper
        elif lower == len(lines) or not leads:
            split = lower - 1
        elif split is None:
            split = min(upper + (above if trails else 0), lower - 1)
        if upper >= 0:
            rows[-1] += _attached(lines, upper, split + 1, 1) + (
                [] if leads else _carried_over(lines, upper, lower)
            )
        if lower < len(lines):
            leading = _attached(lines, lower, split, -1)[::-1] if leads else []
            rows.append([*leading, lines[lower]])
            above = len(leading)
    return _of_the_table(rows, day)


def _split(lines: list[Placed], upper: int, lower: int) -> int | None:
    """The last line of the upper row; None if no gap is clearly the widest."""
    if lower == len(lines):
        return lower - 1
    gaps = {index: lines[index].gap(lines[index + 1]) for index in range(max(upper, 0), lower)}
    if upper < 0:
        return lower - 1 if gaps and gaps[lower - 1] > _WRAPPED * lines[lower].line.height else None
    widest, *others = sorted(gaps, key=lambda index: -gaps[index])
    return widest if not others or gaps[widest] > gaps[others[0]] + 0.5 else None


def _attached(lines: list[Placed], anchor: int, stop: int, step: int) -> list[Placed]:
    """The lines that run on from one with an amount, up or down."""
    found = []
    for index in range(anchor + step, stop, step):
        upper, lower = sorted((index - step, index))
        if not lines[index].is_run_on or lines[upper].gap(lines[lower]) > _WRAPPED * lines[index].line.height:
            break
        found.append(lines[index])
    return found


def _carried_over(lines: list[Placed], upper: int, lower: int) -> list[Placed]:
    """The end of a narration that a page break cut off, which stands first under the next header."""
    if lower == len(lines) or lines[upper].line.page == lines[lower].line.page:
        return []
    on_page = [line for line in lines[upper:lower] if line.line.page == lines[lower].line.page]
    is_close = on_page and on_page[-1].gap(lines[lower]) <= _ADJOINING * on_page[-1].line.height
    return (
        on_page
        if is_close
        and all(line.is_run_on and line.texts.keys() <= lines[upper].texts.keys() for line in on_page)
        else []
    )


def _of_the_table(rows: list[list[Placed]], day: int) -> list[list[Placed]]:
    """A row with no date counts only if it adjoins another, and has words. A summary's figures do neither."""
    kept: list[list[Placed]] = []
    last: Placed | None = None
    for row in rows:
        dates = [line.texts[day] for line in row if day in line.texts]
        texts = [text for line in row for place, text in line.texts.items() if place is not None]
        is_total = any(TOTAL.fullmatch(text) for text in texts)
        is_adjoining = last and (
            last.gap(row[0]) <= _ADJOINING * row[0].line.height or last.line.page != row[0].line.page
        )
        has_words = not dates and not all(map(is_figure, texts))
        if (
            day_in(dates)
            or (is_adjoining and (is_total or has_words))
            or (dates and dates[0][0].isdigit() and is_adjoining and not is_figure(dates[0]))
        ):
            kept.append(row)
            last = row[-1]
    return kept


def day_in(texts: list[str]) -> str | None:
    """A narrow column wraps a date. Under it there may be a time, or the value date."""
    joined = (mark.join(texts[:count]) for count in range(len(texts), 0, -1) for mark in (" ", ""))
    return next((text for text in (*joined, *texts) if is_day(text)), None)


def unwrapped(rows: list[list[Placed]], place: int) -> list[str]:
    """One column's cells, each from its lines.

    A break falls within a word if the column is cut after a fixed number of characters, or if the line is full and
    the word was too long for one.
    """
    cells = [[(line.texts[place], line.widths[place]) for line in row if place in line.texts] for row in rows]
    lengths = Counter(len(text) for lines in cells for text, _ in lines[:-1])
    longest = max((len(text) for lines in cells for text, _ in lines), default=0)
    widest = max((width for lines in cells for _, width in lines), default=0)
    is_fixed = lengths[longest] >= 2 and lengths[longest] + lengths[longest - 1] >= 0.8 * lengths.total()

    def joint(upper: str, width: float, lower: str) -> str:
        pitch, word = width / len(upper), len(upper.rpartition(" ")[2]) + len(lower.partition(" ")[0])
        is_cut = (
            len(upper) == longest
            if is_fixed
            else width + 1.6 * pitch >= widest and (word + 1) * pitch >= 0.9 * widest
        )
        return "" if is_cut or (upper[-1] in "-/" and upper[-2:-1] != " ") else " "

    return [
        "".join(text + joint(text, width, lower) for (text, width), (lower, _) in pairwise(lines))
        + (lines[-1][0] if lines else "")
        for lines in cells
    ]
