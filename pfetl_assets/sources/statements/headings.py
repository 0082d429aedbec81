"""What a column's heading says that it holds."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pfetl_assets.sources.tabular.names import snake

MONEY = ("debit", "credit", "amount", "balance")
_LONGEST = 48
_OUT = r"debit|withdra|\bdr\b|\bdb\b|\bout\b|outflow|outgoing|\bspen[dt]"
_IN = r"credit|deposit|\bcr\b|\b(money|paid|amount) in$|^in$|inflow|incoming|receipt|received"
# The first that matches wins. They are looked for in a heading's words, in lower case.
_ROLES = {
    "holding": r"\b(isin|units?|nav|quantity|qty|folio|price|symbol|scrip|ticker|scheme|shares)\b",
    "other": r"reward|point|cashback|coins|\b(intl|international|foreign|original|usd|fcy|forex|fx|limit|due|count)\b"
    r"|^(sl|sr|s|srl|ser|serial) ?(no|number)?$|opening|break ?up|category|^intl",
    "value_date": r"\bval(ue)? ?(date|dat|dt)\b",
    "date": r"date|\b(dt|dat|day|posted|when|timestamp)\b",
    "balance": r"balance|\bbal\b|outstanding",
    "status": r"status",
    "reference": r"\b(ref|refno|reference|chq|chqno|cheque|utr|rrn|instrument)\b|(txn|tran\w*) ?(id|no)\b",
    "direction": r"sign$|indicator|\b(type|flag|direction)\b|^(c ?d|d ?c|dr ?cr|cr ?dr)$",
    "narration": r"narrati|descri|particular|details|merchant|^transactions?$|\b(memo|activity)\b",
    "either": rf"^(?=.*({_OUT}))(?=.*({_IN}))",
    "debit": _OUT,
    "credit": _IN,
    "amount": r"amount|\b(amt|billed)\b|^(value|inr|rs|total)$",
    "remark": r"remark|comment|\b(notes?|payee|name|party|counterparty|beneficiary|source|destination)\b",
}


@lru_cache(maxsize=8192)
def role_of(heading: str | None) -> str | None:
    """`either` names both sides, as `Dr / Cr` does: only its values tell a marker from a signed amount."""
    if not heading or len(heading) > _LONGEST or re.search(r"\d{3}", heading):
        return None
    words = snake(re.sub(r"(?i)\( ?in\b", "(", heading)).replace("_", " ")  # "Amount (in Rs)" is no credit
    role = next((role for role, pattern in _ROLES.items() if re.search(pattern, words)), None)
    # "Description / Ref No." is a narration, and "Debit Card No." no debit.
    if role == "reference" and re.search(_ROLES["narration"], words) and "cheque det" not in words:
        return "narration"
    return "other" if role in MONEY and re.search(r"\b(card|account|no|from|to)\b", words) else role


def is_header(cells: Iterable[str | None]) -> bool:
    """Whether the row has a day, money, and either words or a balance, and is no table of trades."""
    roles = {role_of(cell) for cell in cells}
    has_money = not roles.isdisjoint({"debit", "credit", "amount", "either"})
    has_more = not roles.isdisjoint({"narration", "remark", "balance"}) or {"debit", "credit"} <= roles
    return not roles.isdisjoint({"date", "value_date"}) and has_money and has_more and "holding" not in roles
