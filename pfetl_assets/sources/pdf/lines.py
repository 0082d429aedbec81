"""Words into lines, and a line's words into phrases: a date, a figure, or a run of text."""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from pfetl_assets.sources.pdf.words import Word
from pfetl_assets.sources.statements.figures import is_figure
from pfetl_assets.sources.tabular.dates import is_day
from pfetl_assets.sources.tabular.grid import composed_text
from pfetl_assets.wording import PAGE

_WITH_PAISE = re.compile(r"(?i)\d[.,]\d\d\)?-? ?\(?(dr|cr|d|c)?\.?\)?$")
_DOUBLED = re.compile(r"(?:(\D)\1){3,}")
_LONGEST_DATE, _LONGEST_FIGURE = 5, 4  # words


class Phrase(NamedTuple):
    text: str
    left: float
    right: float
    kind: str = "text"  # or date, or figure

    def overlap(self, other: "Phrase") -> float:
        """Negative, it is the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


class Line(NamedTuple):
    row: int  # its page and its number there
    middle: float
    height: float
    runs: list[list[Word]]  # of words with no more than a space between them

    @property
    def page(self) -> int:
        return self.row // PAGE

    @property
    def cells(self) -> list[Phrase]:
        return list(map(_joined, self.runs))


def lines_of(pages: Sequence[Sequence[Word]]) -> list[Line]:
    return [line for number, words in enumerate(pages, start=1) for line in _lines(number, words)]


def words_of(text: str) -> list[Word]:
    """Plain text whose columns are lined up with spaces, as a page in a typewriter's face."""
    return [
        Word(found[0], found.start() * 6, found.end() * 6, number * 11, 10)
        for number, line in enumerate(text.expandtabs().splitlines())
        for found in re.finditer(r"\S+", line)
    ]


def _lines(page: int, words: Sequence[Word]) -> Iterator[Line]:
    groups: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        if groups and word.middle - groups[-1][0].middle <= 0.3 * max(min(word.height, groups[-1][0].height), 4):
            groups[-1].append(word)
        else:
            groups.append([word])
    is_typed = _is_monospaced(words)
    for number, group in enumerate(groups, start=1):
        runs = _runs(sorted(group, key=lambda word: word.left), is_typed)
        yield Line(page * PAGE + number, group[0].middle, median(word.height for word in group), runs)


def _is_monospaced(words: Sequence[Word]) -> bool:
    widths = [_pitch(word) for word in words if word.height]
    usual = median(widths) if widths else 0
    return sum(abs(width - usual) <= 0.02 * usual for width in widths) > 0.85 * len(widths)


def _pitch(word: Word) -> float:
    return (word.right - word.left) / len(word.text)


def _runs(words: list[Word], is_typed: bool) -> list[list[Word]]:
    """Bold is often the same words drawn twice."""
    runs: list[list[Word]] = []
    for word in words:
        word = word._replace(text=word.text[::2]) if _DOUBLED.fullmatch(word.text) and len(set(word.text)) > 1 else word
        last = runs[-1][-1] if runs else None
        if last and last.text == word.text and word.left - last.left < 1.5:
            continue
        if last and word.left - last.right <= (1.5 * _pitch(last) if is_typed else 0.42 * last.height):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _joined(words: Sequence[Word], kind: str = "text") -> Phrase:
    return Phrase(composed_text(" ".join(word.text for word in words)), words[0].left, words[-1].right, kind)


def phrases(line: Line) -> list[Phrase]:
    """Where columns are tight, a run may begin with a date or two and end with figures."""
    found = []
    for run in line.runs:
        before, after, rest = [], [], run
        while count := _longest(rest, _LONGEST_DATE, is_day):
            before.append(_joined(rest[:count], "date"))
            rest = rest[count:]
        while count := _figure_at_end(rest):
            after.insert(0, _joined(rest[-count:], "figure"))
            rest = rest[:-count]
        found += [*before, *([_joined(rest)] if rest else []), *after]
    return found


def _longest(words: list[Word], most: int, test: Callable[[str], bool]) -> int:
    if not words or not any(character.isdigit() for word in words[:2] for character in word.text[:2]):
        return 0
    counts = range(min(most, len(words)), 0, -1)
    return next((count for count in counts if test(" ".join(word.text for word in words[:count]))), 0)


def _figure_at_end(words: list[Word]) -> int:
    """Among other words, only an amount with its paise is set apart."""
    for count in range(min(_LONGEST_FIGURE, len(words)), 0, -1):
        texts = [word.text for word in words[-count:]]
        if sum(any(map(str.isdigit, text)) for text in texts) == 1:
            text = " ".join(texts)
            if (count == len(words) or _WITH_PAISE.search(text)) and is_figure(text):
                return count
    return 0
