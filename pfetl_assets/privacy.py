"""Masks PANs and Indian mobile numbers in text bound for the warehouse or a log.

The patterns avoid look-around so that Polars can apply them to whole columns too.
"""

import re

_EDGE = r"[^0-9A-Za-z]"
# In both patterns, group 1 is the character before, group 2 the four kept, group 3 the character after.
PAN = rf"(^|{_EDGE})[A-Za-z]{{5}}[0-9]([0-9]{{3}}[A-Za-z])({_EDGE}|$)"
PHONE = r"(^|[^0-9])(?:\+?91[ -]?|0)?[6-9][0-9]{4}[ -]?[0-9]([0-9]{4})([^0-9]|$)"
HIDDEN = "******"


def masked(text: str, keep: str | None = None) -> str:
    """`keep` is a broker's client code, which can look like a phone number and is not one."""
    if keep and keep.isdigit() and len(keep) == 10 and keep in text:
        return keep.join(masked(part) for part in text.split(keep))
    # Neighbouring matches share an edge character, so a second pass catches every other one.
    for pattern in (PAN, PAN, PHONE, PHONE):
        text = re.sub(pattern, rf"\g<1>{HIDDEN}\g<2>\g<3>", text)
    return text


def pan_account(pan: str) -> str:
    """The name of an account that only a PAN identifies."""
    return f"pan-{pan.strip().upper()[-4:]}"
