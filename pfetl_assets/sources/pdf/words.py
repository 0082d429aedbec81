"""Takes a PDF's words and their places out of it, once. PDFium allows one thread at a time."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from pfetl_assets import limits
from pfetl_assets.sources.model import Rejected

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument, PdfTextPage

# The control plane keeps these words in the place of a password, so their layout must stay readable for ever.
MARK = b"pfetl words of a PDF 1\n"
_WORD = re.compile(r"[^\s\x00-\x1f\ufffe]+[\x02\ufffe]?")  # PDFium marks a hyphen that ends a line
_DAMAGED = "The PDF is cut or corrupt. Download it again."
_FEWEST_WORDS = 10  # a scanning app adds a few of its own to each page
Box = tuple[float, float, float, float]


class Word(NamedTuple):
    """In points, from the left and downwards."""

    text: str
    left: float
    right: float
    middle: float
    height: float
    is_spaced: bool = True  # whether a space follows that was written, and not one that PDFium made of a gap


def opened(content: bytes, password: str) -> "PdfDocument | None":
    """None if the password is wrong. The caller closes it."""
    import pypdfium2 as pdfium

    if len(content) > limits.PDF_BYTES:
        raise Rejected(f"It is a PDF of more than {limits.PDF_BYTES >> 20} MB. Download a shorter period.")
    try:
        document = pdfium.PdfDocument(content, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            return None
        raise Rejected(_DAMAGED) from None
    if len(document) > limits.PDF_PAGES:
        document.close()
        raise Rejected(f"It has more than {limits.PDF_PAGES:,} pages. Download a shorter period.")
    return document


def first_page(document: "PdfDocument") -> str:
    return next((str(page.get_text_range()) for page in _text_pages(document)), "")


def packed_words(document: "PdfDocument") -> bytes:
    pages, characters = [], 0
    for page in _text_pages(document):
        if (characters := characters + page.count_chars()) > limits.PDF_CHARACTERS:
            raise Rejected(
                f"It has more than {limits.PDF_CHARACTERS:,} characters. Download a shorter period."
            )
        pages.append(_words(page))
    if max(map(len, pages), default=0) < _FEWEST_WORDS:
        raise Rejected(
            "It is a scan or a picture, with no text to read. Download the statement from the bank, "
            "as a PDF, a workbook or a CSV file."
        )
    return MARK + json.dumps(pages).encode()


def unpacked_words(content: bytes) -> list[list[Word]]:
    return [list(map(Word._make, page)) for page in json.loads(content.removeprefix(MARK))]


def _text_pages(document: "PdfDocument") -> Iterator["PdfTextPage"]:
    from pypdfium2 import PdfiumError

    try:
        for page in document:
            with closing(page), closing(page.get_textpage()) as text:
                yield text
    except PdfiumError:
        raise Rejected(_DAMAGED) from None


def _words(page: "PdfTextPage") -> list[Word]:
    """Those that run the way that most do, which leaves out watermarks and notes up the margin."""
    from pypdfium2 import raw

    count, handle = page.count_chars(), page.raw
    text = page.get_text_range()
    if len(text) != count:  # so that a position in the text is that of a character on the page
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))
    box = raw.FS_RECTF()

    def corners(index: int) -> Box:
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        return box.left, box.bottom, box.right, box.top

    found = list(_WORD.finditer(text))
    angles = [round(math.degrees(raw.FPDFText_GetCharAngle(handle, word.start()))) % 360 for word in found]
    ((usual, _),) = Counter(angles).most_common(1) or [(0, 0)]
    return [
        Word(
            re.sub("[\x02\ufffe]", "-", word[0]),
            *_upright(corners(word.start()), corners(word.end() - 1), round(usual / 90) % 4),
            is_spaced=text[word.end() : word.end() + 1] == " "
            and not raw.FPDFText_IsGenerated(handle, word.end()),
        )
        for word, angle in zip(found, angles, strict=True)
        if abs((angle - usual + 180) % 360 - 180) < 20  # italics lean
    ]


def _upright(first: Box, last: Box, turns: int) -> Box:
    """A word's left, right, middle and height, from its first and last characters. `turns` are clockwise quarters."""
    left, bottom = min(first[0], last[0]), min(first[1], last[1])
    right, top = max(first[2], last[2]), max(first[3], last[3])
    for _ in range(turns):
        left, bottom, right, top = -top, left, -bottom, right
    return round(left, 1), round(right, 1), round(-(top + bottom) / 2, 1), round(top - bottom, 1)
