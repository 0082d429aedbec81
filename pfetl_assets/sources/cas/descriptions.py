"""What a row of a CAS is, by its description.

casparser calls any row with units that it does not know a purchase or a redemption, so a transfer between folios
would be taxed. Here nothing is a trade unless its words say so. A description often goes on to name another
scheme, as in `Switch Out - To Acme Dividend Yield Fund`, so the phrase that comes first decides.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

UNKNOWN, REVERSAL = "UNKNOWN", "REVERSAL"


class Meaning(NamedTuple):
    """The type of a row by which units come, by which they go, and of one with money alone."""

    pattern: str
    coming: str = REVERSAL
    going: str = REVERSAL
    cash: str = UNKNOWN


_DIVIDEND = r"(?:div|dividend|idcw|income distribution)\b"
_SWITCH = r"switch|swit\b|lat(?:eral)? shift|stp\b|sys\w* transfer|dtp\b"
# Of two that begin at one word, the earlier here wins. The names are those that the `wordings` setting takes.
_MEANINGS = {
    "tds": Meaning(rf"(?:{_DIVIDEND} )?tds\b|tax deducted", UNKNOWN, UNKNOWN, "TDS_TAX"),
    "stt": Meaning(r"stt\b", UNKNOWN, UNKNOWN, "STT_TAX"),
    "stamp": Meaning(r"stamp", UNKNOWN, UNKNOWN, "STAMP_DUTY_TAX"),
    "note": Meaning(r"(?:transaction|trxn) charge", UNKNOWN, UNKNOWN, "MISC"),
    "sweep": Meaning(rf"{_DIVIDEND} (?:sweep|transfer)", "SWITCH_IN", "SWITCH_OUT", "DIVIDEND_SWEPT"),
    "dividend": Meaning(rf"{_DIVIDEND}|re ?invest", "DIVIDEND_REINVEST", cash="DIVIDEND_PAYOUT"),
    "switch": Meaning(_SWITCH, "SWITCH_IN", "SWITCH_OUT"),
    "merger": Meaning(r"(?:scheme )?(?:merger|amalgamat)", "SWITCH_IN_MERGER", "SWITCH_OUT_MERGER"),
    "consolidation": Meaning(r"consolidat", "CONSOLIDATION_IN", "CONSOLIDATION_OUT"),
    "gift": Meaning(r"gift|transmission", "GIFT_IN", "GIFT_OUT"),
    "transfer": Meaning(
        r"transfer (?:in|out|of units)\b|transformation|[dr]emateriali|change of (?:broker|distributor)",
        *("TRANSFER_IN", "TRANSFER_OUT"),
    ),
    "segregation": Meaning(r"segregat", "SEGREGATION", "REDEMPTION"),
    "bonus": Meaning(r"bonus", "BONUS"),
    "sale": Meaning(r"redemption|redeem|repurchase|withdrawal|swp\b|maturity|extinguish", going="REDEMPTION"),
    "sip": Meaning(r"i?sip\b|sys\w* (?:invest|purchase|instal|[0-9])|systematic$", "PURCHASE_SIP"),
    "purchase": Meaning(r"purchase|subscription|nfo\b|new fund offer|initial allot", "PURCHASE"),
    "reversal": Meaning(r"refund"),
}
_UNDONE = re.compile(
    r"\b(?:rej\b|reject|revers|cancel|dishonou?r|mismatch|insufficient|payment not received|bounce)"
)
_REDONE = re.compile(r"\brej\w* revers")  # a rejection that was itself undone
_MERGED = re.compile(r"\b(?:merger|merged|amalgamat|consolidat)")
_DIRECTION = re.compile(r"\w*(?: over| plan| switch)* ?(in|out)\b")
_UNCLAIMED = Meaning("", "PURCHASE", "REDEMPTION", "MISC")


def words(text: str) -> str:
    """In lower case, without punctuation, and with `S T P` as one word."""
    plain = " ".join(re.findall("[a-z0-9]+", text.lower()))
    return re.sub(r"\b([sd]) ([itw]) p\b", r"\1\2p", plain)


def row_type(
    description: str,
    units: Decimal,
    amount: Decimal,
    answers: Mapping[str, str],
    *,
    is_unclaimed: bool = False,
) -> str:
    """`answers` are the user's meanings, by wording. In an unclaimed scheme, words tell only whence money came."""
    text = words(description)
    if not units and not amount:
        return "MISC"
    answered = (_MEANINGS[name] for wording, name in answers.items() if f" {words(wording)} " in f" {text} ")
    told = next(answered, None)
    meaning, rest = (told, "") if told else _first_meaning(text)
    is_undone = bool(_UNDONE.search(text)) and not _REDONE.search(text)
    if not units:
        return _cash_type(meaning.cash if meaning else UNKNOWN, is_undone=is_undone, is_negative=amount < 0)
    is_two_way = meaning and REVERSAL not in (meaning.coming, meaning.going)
    direction = _DIRECTION.match(rest) if is_two_way else None
    if is_undone or (direction and (direction[1] == "in") != (units > 0)):
        return REVERSAL
    if meaning is _MEANINGS["switch"] and _MERGED.search(text):
        meaning = _MEANINGS["merger"]
    if is_unclaimed and not told:
        meaning = _UNCLAIMED
    return UNKNOWN if meaning is None else meaning.coming if units > 0 else meaning.going


def _first_meaning(text: str) -> tuple[Meaning | None, str]:
    """The meaning of the first known phrase, and the text after that."""
    found = [
        (match, meaning)
        for meaning in _MEANINGS.values()
        if (match := re.search(rf"\b(?:{meaning.pattern})", text))
    ]
    if not found:
        return None, ""
    match, meaning = min(found, key=lambda each: each[0].start())
    # A phrase such as `transfer in` ends in its own direction.
    return meaning, re.sub(r"^.*?( in| out)?$", r"\1", match[0]) + text[match.end() :]


def _cash_type(kind: str, *, is_undone: bool, is_negative: bool) -> str:
    """A dividend that is swept into another scheme may be printed with either sign."""
    if kind == "DIVIDEND_SWEPT":
        kind, is_negative = "DIVIDEND_PAYOUT", False
    return "DIVIDEND_REVERSAL" if kind == "DIVIDEND_PAYOUT" and (is_undone or is_negative) else kind
