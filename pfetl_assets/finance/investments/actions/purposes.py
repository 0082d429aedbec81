"""Reads NSE's PURPOSE cell, such as `Bonus 1:1/Face Value Split From Rs 10/- Per Share To Rs 2/- Per Share`."""

import re
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.finance.investments.actions.model import BONUS, DEMERGER, MERGER, SPLIT

_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,6})?)(?![0-9]|[.,][0-9])"
_BONUS_RATIO = re.compile(rf"bonus(?: issue| shares?)?[ -]*{_NUMBER} ?: ?{_NUMBER}")
_FACE_VALUES = re.compile(rf"\br[se]\.? ?{_NUMBER}(?: per share| each)? to (?:r[se]\.? ?)?{_NUMBER}")
_SPLIT = re.compile(r"spli?t|sub[ -]?division|consolidat")
_NOT_SHARES = re.compile(r"ncrps|\bncd|[cr]ps\b|debenture|\bpref|warrant")
_WITHOUT_TERMS = {  # each with the kind of line that usually describes it
    r"de[ -]?merger|spin[ -]?off": DEMERGER,
    r"amalgamat|merger": MERGER,
    r"ar+angement": DEMERGER,
    r"reduction": SPLIT,
}


class Event(NamedTuple):
    kind: str
    new: Decimal | None = None  # None where the wording gives no terms
    old: Decimal | None = None


def events(purpose: str) -> list[Event]:
    """Dividends, rights, buybacks and bonuses of other securities leave a holding as it is, and give none."""
    text = " ".join(purpose.lower().replace("/-", " ").split())
    parts = re.split(r"[/+]| (?:and|&) (?=bonus|face|fv)", text)
    return list(dict.fromkeys(event for part in parts for event in _events(part)))


def _events(part: str) -> list[Event]:
    found = []
    if "bonus" in part:
        if _NOT_SHARES.search(part):
            return []
        found.append(_with_terms(BONUS, _BONUS_RATIO.search(part)))
    if named := _SPLIT.search(part):
        found.append(_with_terms(SPLIT, _FACE_VALUES.search(part, named.end())))
    return found + [Event(kind) for words, kind in _WITHOUT_TERMS.items() if re.search(words, part)][:1]


def _with_terms(kind: str, terms: re.Match[str] | None) -> Event:
    """A face value that goes from 10 to 2 makes 10 shares of every 2."""
    numbers = [Decimal(number) for number in terms.groups()] if terms else []
    return Event(kind, *numbers) if all(numbers) else Event(kind)
