"""What an ISIN says by itself."""

import re

BY_TICKER = "US:"  # a US share with no known ISIN is `US:<ticker>`
LENGTH = 12
_FORM = re.compile(r"[A-Z]{2}[A-Z0-9]{9}[0-9]")


def is_valid(isin: str) -> bool:
    """ISO 6166: Luhn's check over the digits, with letters counting from 10."""
    if not _FORM.fullmatch(isin):
        return False
    digits = "".join(str(int(character, 36)) for character in isin)
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(value // 10 + value % 10 for value in weighted) % 10 == 0


def country_code(isin: str) -> str | None:
    """None for a label that the user made up."""
    return isin[:2] if _FORM.fullmatch(isin) or isin.startswith(BY_TICKER) else None


def is_foreign(isin: str) -> bool:
    return country_code(isin) not in ("IN", None)


def is_entitlement(isin: str) -> bool:
    """The right to subscribe to a rights issue."""
    return isin.startswith("INE") and isin[7:9] == "20"


def share_of(isin: str) -> str:
    """A split changes only the last three characters of a company's ISIN. Different funds share the rest."""
    return isin[:9] if isin.startswith("INE") and isin[7:9] == "01" else isin
