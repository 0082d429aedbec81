"""Every way in which one cell can be read as a number."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

_CURRENCY = r"(?:₹|rs\.?|inr|us\$|usd|\$|€|eur|£|gbp)"
_DRESSED = re.compile(
    rf"(?P<before>[-+(]?) ?(?:{_CURRENCY} ?(?P<inside>[-+(]?))? ?"
    r"(?P<digits>[0-9.,](?:[0-9.,' ]*[0-9.,])?)(?P<exponent>e[-+]?[0-9]{1,2})?"
    rf" ?(?:/-|{_CURRENCY})? ?(?P<percent>%?)(?P<after>[-)]?)"
)
_SIGNS = {"": "", "+": "", "-": "-", "()": "-"}
_LOOKALIKES = str.maketrans("\u2212\u2013\u2019", "--'")
_FLOAT_DIGITS = Context(prec=15, rounding=ROUND_HALF_UP)
_LONGEST = 60


def _grammar(mark: str, groupers: str) -> re.Pattern[str]:
    """Digits ungrouped, in thousands, or in lakhs and crores."""
    whole = "|".join(
        rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2}})+{group}[0-9]{{3}}"
        for group in map(re.escape, groupers)
    )
    return re.compile(rf"(?=.*[0-9])([0-9]*|{whole})(?:{re.escape(mark)}([0-9]*))?")


_GRAMMARS = {".": _grammar(".", ", '"), ",": _grammar(",", ". '")}


def number_readings(text: str, *, percent: bool = False) -> dict[str, str]:
    """The canonical spelling under each decimal mark that makes sense of the text."""
    found = _DRESSED.fullmatch(" ".join(text.lower().translate(_LOOKALIKES).split()))
    if not found or len(text) > _LONGEST or (found["percent"] and not percent):
        return {}
    sign = _SIGNS.get(found["before"] + (found["inside"] or "") + found["after"])
    if sign is None:
        return {}
    exponent = int((found["exponent"] or "e0")[1:]) - (2 if found["percent"] else 0)
    readings = {}
    for mark, grammar in _GRAMMARS.items():
        if parts := grammar.fullmatch(found["digits"]):
            whole, fraction = re.sub("[^0-9]", "", parts[1]), parts[2] or ""
            number = Decimal(f"{sign}0{whole}.{fraction}e{exponent}")
            # No source keeps more than nine decimals on purpose: beyond them it has printed a float.
            readings[mark] = _spelt(_FLOAT_DIGITS.plus(number) if len(fraction) > 9 else number)
    return readings


def stored_number(text: str) -> str | None:
    """The canonical spelling of a float that a program stored, less its binary noise."""
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?", text):
        return None
    return _spelt(_FLOAT_DIGITS.plus(Decimal(text)) if "." in text else Decimal(text))


def _spelt(number: Decimal) -> str:
    text = f"{number:f}" if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text
