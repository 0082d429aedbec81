"""A PDF's lines as one grid. The table has the first columns, and all other text those after them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from pfetl_assets import limits
from pfetl_assets.sources.pdf.columns import Columns, Header, headers_of
from pfetl_assets.sources.pdf.lines import Line, Phrase, lines_of, phrases
from pfetl_assets.sources.pdf.rows import Placed, day_in, placed, rows_of, unwrapped
from pfetl_assets.sources.pdf.words import Word
from pfetl_assets.sources.statements.headings import role_of
from pfetl_assets.sources.tabular.grid import Grid
from pfetl_assets.wording import PAGE, page_and_line

Cells = list[str | None]
Roles = tuple[str | None, ...]
_PAGE_NUMBER = re.compile(r"(?i)\bpage\W{0,3}(?:no\W{0,4})?(\d{1,4}) ?(?:of|/) ?(\d{1,4})\b")
_SHIFT = 3  # points by which a header may move from page to page


def pdf_grid(pages: Sequence[Sequence[Word]]) -> Grid:
    lines = lines_of(pages)
    found = list(_sections(lines))
    split = {line.row: phrases(line) for _, body in found for line in body}
    dated: Counter[Roles] = Counter()
    for header, body in found:
        dated[_roles(header)] += sum(_is_dated(split[line.row]) for line in body)
    table: dict[int, Cells] = {}
    used: set[int] = set()
    beside: dict[int, str] = {}
    for roles, _ in dated.most_common(1):  # other tables, as of instalment plans or rewards, are shorter
        own = [(header, body) for header, body in found if _roles(header) == roles]
        table[lines[own[0][0].first].row] = [heading.text for heading in own[0][0].headings]
        used = {line.row for header, _ in own for line in lines[header.first : header.end]}
        for headings, body in _by_position(own):
            for row, cells, text, taken in _rows(headings, body, split):
                table[row] = cells
                used |= taken
                beside |= {row: text} if text else {}
    fault = _missing_pages(lines, len(pages)) or _skipped(split, used)
    return _grid(table, _others(lines, used), beside, fault)


def lined_up_grid(text: str) -> Grid:
    """Plain text whose columns are lined up with spaces is a page in a typewriter's face."""
    numbered = [
        (number, line) for number, line in enumerate(text.expandtabs().splitlines(), start=1) if line.strip()
    ]
    words = [
        Word(found[0], found.start() * 6, found.end() * 6, number * 11, 10)
        for number, line in numbered
        for found in re.finditer(r"\S+", line)
    ]
    grid = pdf_grid([words])
    rows = pl.Series([numbered[row - PAGE - 1][0] for row in grid.rows], dtype=pl.Int64)
    return replace(grid, rows=rows, fault=None, is_paged=False)


def _sections(lines: list[Line]) -> Iterator[tuple[Header, list[Line]]]:
    headers = list(headers_of(lines))
    ends = [header.first for header in headers[1:]]
    yield from (
        (header, lines[header.end : end]) for header, end in zip(headers, [*ends, len(lines)], strict=False)
    )


def _is_dated(line: Sequence[Phrase]) -> bool:
    return {"date", "figure"} <= {phrase.kind for phrase in line}


def _roles(header: Header) -> Roles:
    return tuple(role_of(heading.text) for heading in header.headings)


def _by_position(sections: list[tuple[Header, list[Line]]]) -> list[tuple[list[Phrase], list[Line]]]:
    """A first page may set its table beside other things, so each position of the header has its own columns."""
    found: list[tuple[list[Phrase], list[Line]]] = []
    for header, body in sections:
        pairs = zip(header.headings, found[-1][0], strict=True) if found else None
        if pairs and all(abs(one.left - other.left) <= _SHIFT for one, other in pairs):
            found[-1][1].extend(body)
        else:
            found.append((header.headings, list(body)))
    return found


def _rows(
    headings: list[Phrase], body: list[Line], split: dict[int, list[Phrase]]
) -> Iterator[tuple[int, Cells, str, set[int]]]:
    """Each row's number and cells, the text beside it, and the lines that it takes."""
    every = [split[line.row] for line in body]
    dated = list(filter(_is_dated, every)) or [
        each for each in every if each[-1].kind == "figure" and len(each) > 2
    ]
    columns = Columns.under(headings, dated)
    roles = [role_of(heading.text) for heading in headings]
    day = roles.index("date" if "date" in roles else "value_date")
    rows = rows_of([placed(line, split[line.row], columns) for line in body], day)
    cells = [_column(rows, place, role) for place, role in enumerate(roles)]
    for row, own in zip(rows, zip(*cells, strict=True), strict=True):
        number = next(line.line.row for line in row if line.has_amount)
        text = " ".join(line.texts[None] for line in row if None in line.texts)
        yield number, [cell or None for cell in own], text, {line.line.row for line in row}


def _column(rows: list[list[Placed]], place: int, role: str | None) -> list[str]:
    if role in ("narration", "remark", "reference"):
        return unwrapped(rows, place)
    texts = ([line.texts[place] for line in row if place in line.texts] for row in rows)
    return [(day_in(own) if role in ("date", "value_date") else None) or " ".join(own) for own in texts]


def _others(lines: list[Line], used: set[int]) -> dict[int, Cells]:
    """A cell goes in the column of the one above it, so that a summary's figures stay under their labels."""
    found: dict[int, Cells] = {}
    above: dict[int, Phrase] = {}
    for line in (line for line in lines if line.row not in used):
        own: dict[int, Phrase] = {}
        for cell in line.cells:
            free = max(own, default=-1) + 1
            over = [
                place
                for place, other in above.items()
                if place >= free and other.overlap(cell) > -line.height
            ]
            own[max(over, key=lambda place: above[place].overlap(cell), default=free)] = cell
        found[line.row] = [own[place].text if place in own else None for place in range(max(own) + 1)]
        above = own if max(own) < 30 else dict(enumerate(own.values()))
    return found


def _grid(
    table: dict[int, Cells], others: dict[int, Cells], beside: dict[int, str], fault: str | None
) -> Grid:
    width = max(map(len, table.values()), default=0)
    rows = {number: [*cells, beside.get(number)] for number, cells in table.items()}
    rows |= {number: [*[None] * width, *cells][: limits.COLUMNS] for number, cells in others.items()}
    numbers = sorted(rows)
    columns = {
        str(place): [rows[number][place] if place < len(rows[number]) else None for number in numbers]
        for place in range(max(map(len, rows.values()), default=0))
    }
    cells = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
    return Grid(cells, pl.Series(numbers, dtype=pl.Int64), fault=fault, is_paged=True)


def _skipped(split: dict[int, list[Phrase]], used: set[int]) -> str | None:
    """With no totals to show it, a row that was not understood would be lost without a trace."""
    for row, own in split.items():
        if (
            row not in used
            and {row - 1, row + 1} <= used
            and own[0].kind == "date"
            and len(own) > 2
            and _is_dated(own)
        ):
            return (
                f"The row in {page_and_line(row)} does not fit the columns. Download it as a workbook or CSV."
            )
    return None


def _missing_pages(lines: list[Line], count: int) -> str | None:
    """Terms and offers at the end may bear no number, so it is enough that the file has as many pages."""
    texts = (" ".join(word.text for run in line.runs for word in run) for line in lines)
    numbered = {(int(found[1]), int(found[2])) for text in texts for found in _PAGE_NUMBER.finditer(text)}
    total = max((total for _, total in numbered), default=0)
    missing = sorted(set(range(1, total + 1)) - {page for page, _ in numbered})
    if missing and count < total:
        return f"It has {count} of its {total} pages, and lacks page {missing[0]}. Download it again, whole."
    return None
