"""Finds an account's holders in the title lines of its statement. Only digests of their names leave here."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pfetl_assets.privacy import name_keys
from pfetl_assets.sources.statements.institutions import INSTITUTIONS
from pfetl_assets.sources.tabular.grid import Row

_OWNER = r"(?:account|a/c|customer|card|primary|first|second|third|joint)"
_LABELLED = re.compile(
    rf"(?i)(?:name(?: of (?:the )?(?:customer|{_OWNER} ?holders?))?|{_OWNER} name"
    rf"|(?:{_OWNER} ?){{1,2}}holder(?:s|\(s\)|'s)?(?: names?)?(?: \d)?) ?(?:[-:]+ ?(?P<names>.*))?"
)
_TITLED = re.compile(r"(?i)(?:mr|mrs|ms|miss|dr|shri|smt)[. ].+")
_UNLABELLED = [re.compile(form, re.IGNORECASE) for each in INSTITUTIONS for form in each.holders]
_BETWEEN_NAMES = re.compile(r"(?i) (?:and|or) |[&;/]|,(?= ?\S+ \S)")
_RELATIVE = re.compile(r"(?i)\b[sdwc]/o\b.*")  # son, daughter or wife of, or care of
_CARD_NUMBER = re.compile(r"(?i)\bcard ?(?:no|number)\b")
_NOT_OF_A_NAME = re.compile(
    r"(?i)[\d:@]|\b(?:bank|branch|ltd|limited|cards?|credit|statements?|accounts?|summary|details|address"
    r"|nominee|nomination|not|road|rd|marg|street|nagar|layout|colony|apartments?|india)\b"
)
_OF_A_CARD = re.compile(
    r"(?i)\b(?:visa|mastercard|rupay|diners|express|platinum|gold|signature|rewards?|cashback|club|pay|plus"
    r"|prime|select|infinite|amazon|flipkart|swiggy|tata|airtel|irctc|oil|hdfc|icici|sbi|axis|kotak)\b"
)


def holder_keys(rows: Sequence[Row], *, is_card: bool) -> tuple[str, ...]:
    """The `name_keys` of every holder, joint ones included, in the order in which they are named."""
    lines = [[" ".join(cell.split()) for cell in row if cell] for row in rows if any(row)]
    keys = _keys([*_labelled(lines), *_unlabelled(lines)])
    return keys or (_keys(list(_above_card_number(lines))) if is_card else ())


def _keys(texts: list[str]) -> tuple[str, ...]:
    names = (name for text in texts for name in _BETWEEN_NAMES.split(_RELATIVE.sub("", text)))
    return tuple(
        dict.fromkeys(key for name in names if not _NOT_OF_A_NAME.search(name) for key in name_keys(name))
    )


def _labelled(lines: list[list[str]]) -> Iterator[str]:
    """`Name: ASHA RAO`, in one cell or two."""
    for cells in lines:
        for position, cell in enumerate(cells):
            if found := _LABELLED.fullmatch(cell):
                beside = (other for other in cells[position + 1 :] if other.strip(":- "))
                yield found["names"] or next(beside, "").lstrip(":- ")


def _unlabelled(lines: list[list[str]]) -> Iterator[str]:
    """A titled name counts only at the start of a line, and only the first: an address may be `DR RAO LANE`."""
    for above, cells in zip([[""], *lines], lines, strict=False):
        if _TITLED.fullmatch(cells[0]) and not re.fullmatch(r"(?i)nomin[a-z ]*[-: ]*", above[0]):
            if not any(_labelled(lines[: lines.index(cells)])):
                yield cells[0]
            break
    for cells in lines:
        yield from (
            found["names"] for cell in cells for form in _UNLABELLED if (found := form.fullmatch(cell))
        )


def _above_card_number(lines: list[list[str]]) -> Iterator[str]:
    """A card's statement may give a bare name. Further down than its second line, that may be a town."""
    for cells, following in pairwise(lines[:3]):
        is_name = re.fullmatch(r"[A-Za-z.']+(?: [A-Za-z.']+){1,3}", cells[0])
        if is_name and _CARD_NUMBER.match(following[0]) and not _OF_A_CARD.search(cells[0]):
            yield cells[0]
