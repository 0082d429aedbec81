"""Finds the headers among a PDF's lines, and the column that each phrase under one belongs to.

A heading need not stand over its values: it may be centred above text that is set left, or set left above figures that
are set right. So the phrases of the dated lines are first gathered into bands, and each band goes to a heading whole.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pfetl_assets.sources.pdf.lines import Line, Phrase
from pfetl_assets.sources.statements.headings import is_header, role_of

_MOST_HEADER_LINES = 4


class Header(NamedTuple):
    first: int  # among the lines
    end: int
    headings: list[Phrase]


def headers_of(lines: Sequence[Line]) -> Iterator[Header]:
    """A header may take several lines, set close together."""
    end = 0
    for index, line in enumerate(lines):
        if index >= end and any(role_of(cell.text) in ("date", "value_date") for cell in line.cells):
            first, last = _block(lines, index, end)
            spans = [(a, b) for a in range(first, index + 1) for b in range(index + 1, last + 1)]
            found = [Header(a, b, _headings(lines[a:b])) for a, b in spans if b - a <= _MOST_HEADER_LINES]
            found = [each for each in found if is_header(cell.text for cell in each.headings)]
            if found:
                best = max(
                    found,
                    key=lambda each: (
                        len({role_of(c.text) for c in each.headings} - {None}),
                        each.end - each.first,
                    ),
                )
                end = best.end
                yield best


def _block(lines: Sequence[Line], index: int, floor: int) -> tuple[int, int]:
    def is_close(upper: int) -> bool:
        above, below = lines[upper], lines[upper + 1]
        return above.page == below.page and below.middle - above.middle <= 1.45 * above.height

    def is_words(line: Line) -> bool:
        if len(line.cells) == 1 and len(line.cells[0].text) > (
            24 if role_of(line.cells[0].text) == "narration" else 12
        ):
            return False  # the start of a narration
        return not any(re.search(r"\d\d|[-*=_]{5}", cell.text) or len(cell.text) > 32 for cell in line.cells)

    first, last = index, index + 1
    while first > floor and is_close(first - 1) and is_words(lines[first - 1]):
        first -= 1
    while last < len(lines) and is_close(last - 1) and is_words(lines[last]):
        last += 1
    return first, last


def _headings(lines: Sequence[Line]) -> list[Phrase]:
    found: list[Phrase] = []
    for cell in (cell for line in lines for cell in line.cells):
        above = [place for place, other in enumerate(found) if other.overlap(cell) > 0]
        if len(above) > 1:  # a caption across several columns
            return []
        if above:
            other = found[above[0]]
            found[above[0]] = Phrase(
                f"{other.text} {cell.text}", min(other.left, cell.left), max(other.right, cell.right)
            )
        else:
            found.append(cell)
    return sorted(found, key=lambda cell: cell.left)


@dataclass(frozen=True)
class Columns:
    headings: list[Phrase]
    bands: list[tuple[Phrase, int | None]]  # each with its column; None beside the table

    @classmethod
    def under(cls, headings: list[Phrase], dated: Sequence[Sequence[Phrase]]) -> "Columns":
        bands = [
            band
            for kind in ("date", "figure", "text")
            for band in _bands([p for line in dated for p in line if p.kind == kind], headings)
        ]
        taken = {place for band in bands if (place := _over(band, headings)) is not None}
        return cls(headings, [(band, _column(band, headings, taken)) for band in bands])

    def of(self, phrase: Phrase) -> int | None:
        """The column of the band in which it begins, or else ends."""
        own = [pair for pair in self.bands if pair[0].overlap(phrase) > 0]
        is_text = phrase.kind != "figure"
        best = max(
            own,
            key=lambda pair: (
                is_text and pair[0].left - 1 <= phrase.left <= pair[0].right,
                pair[0].kind == phrase.kind,
                pair[0].overlap(phrase),
            ),
            default=None,
        )
        return best[1] if best else _column(phrase, self.headings, set())


def _bands(phrases: list[Phrase], headings: list[Phrase]) -> list[Phrase]:
    """Text that begins at a heading begins a band, so that an overlong narration does not join two columns."""
    bands: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.left):
        last = bands[-1] if bands else None
        is_new = (
            last
            and phrase.kind == "text"
            and any(
                abs(phrase.left - heading.left) < 1 < heading.left - last.left - 1
                and last.left + 12 < heading.left
                for heading in headings
            )
        )
        if last and phrase.left < last.right and not is_new:
            bands[-1] = last._replace(right=max(last.right, phrase.right))
        else:
            bands[-1:] = [last._replace(right=min(last.right, phrase.left)), phrase] if last else [phrase]
    return bands


def _over(band: Phrase, headings: list[Phrase]) -> int | None:
    """Text goes to the first heading that it reaches, since it may run on under the next."""
    above = [place for place, heading in enumerate(headings) if heading.overlap(band) > 0]
    if band.kind == "text":
        worded = [place for place in above if role_of(headings[place].text) in ("narration", "remark")]
        return next(iter(worded or above), None)
    return max(above, key=lambda place: headings[place].overlap(band), default=None)


def _column(band: Phrase, headings: list[Phrase], taken: set[int]) -> int | None:
    if (place := _over(band, headings)) is not None:
        return place
    right = sum(heading.left < band.left for heading in headings)
    left, is_marker = right - 1, len(band.text) <= 3 and band.text.isalpha()
    if left < 0:
        return 0 if band.kind == "date" or (0 not in taken and band.kind == "figure") else None
    if right == len(headings):  # past the last heading: its figures, their Dr or Cr, or text beside the table
        is_own = band.kind == "figure" and left not in taken
        return left if is_own or (is_marker and band.left - headings[left].right < 80) else None
    is_left_worded, is_right_worded = (
        role_of(headings[at].text) in ("narration", "remark") for at in (left, right)
    )
    if band.kind == "figure":
        return left if right in taken or not (left in taken or is_left_worded) else right
    return right if (left in taken or is_right_worded) and not is_marker else left
