"""Words into lines, and a line's words into phrases: a date, a figure, or a run of text."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, pairwise
from operator import not_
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


def _lines(page: int, words: Sequence[Word]) -> Iterator[Line]:
    groups: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.middle):
        first = groups[-1][0] if groups else None
        if first and word.middle - first.middle <= 0.3 * max(min(word.height, first.height), 4):
            groups[-1].append(word)
        else:
            groups.append([word])
    lines = [_single(sorted(group, key=lambda word: word.left)) for group in groups]
    near = [one for line in lines for one, following in pairwise(line) if _is_near(one, following)]
    has_spaces = 4 * sum(word.is_spaced for word in near) > 3 * len(near)
    for number, line in enumerate(lines, start=1):
        height = median(word.height for word in line)
        yield Line(page * PAGE + number, min(word.middle for word in line), height, _runs(line, has_spaces))


def _single(words: list[Word]) -> list[Word]:
    """Bold is often the same words, or the same letters, drawn twice."""
    repeats = (
        one.text == following.text and following.left - one.left < 1.5 for one, following in pairwise(words)
    )
    kept = compress(words, [True, *map(not_, repeats)])
    return [
        word._replace(text=word.text[::2])
        if _DOUBLED.fullmatch(word.text) and len(set(word.text)) > 1
        else word
        for word in kept
    ]


def _is_near(word: Word, following: Word) -> bool:
    """A typewriter's face has a space as wide as a letter, which in any other would part two cells."""
    gap = following.left - word.right
    pitches = [(each.right - each.left) / len(each.text) for each in (word, following)]
    return gap <= 0.42 * word.height or all(abs(pitch - gap) <= 0.06 * gap for pitch in pitches)


def _runs(words: list[Word], has_spaces: bool) -> list[list[Word]]:
    """Where a page writes its spaces, two words with none between them are of two cells that touch."""
    runs = [words[:1]]
    for last, word in pairwise(words):
        is_touching = has_spaces and not last.is_spaced and min(len(last.text), len(word.text)) > 1
        if _is_near(last, word) and not (is_touching and word.text.lower() not in ("dr", "cr")):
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
        before, after, rest = list[Phrase](), list[Phrase](), run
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
    if [word.text for word in words] in (["-"], ["--"]):  # it stands where a figure would
        return 1
    for count in range(min(_LONGEST_FIGURE, len(words)), 0, -1):
        texts = [word.text for word in words[-count:]]
        if sum(any(map(str.isdigit, text)) for text in texts) == 1:
            text = " ".join(texts)
            if (count == len(words) or _WITH_PAISE.search(text)) and is_figure(text):
                return count
    return 0
