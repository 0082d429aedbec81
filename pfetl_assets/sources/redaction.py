"""Keeps PANs, phone numbers, passcodes, SMS text and coordinates out of frames."""

import re

import polars as pl

from pfetl_assets import privacy
from pfetl_assets.sources.tabular.names import snake

_PRIVATE_COLUMN = re.compile(
    r"(^|_)(z?sms[a-z]*|pan(no|number|card)?|[a-z]*phone[a-z]*|mobile[a-z]*|pass_?(code|word)|pin"
    r"|contact|z?lat|z?lng|lon|latitude|longitude|(account)?holders?|nominee"
    r"|(client|investor|customer|user)_?name)[0-9]*(_|$)"
)
# In a column of unknown meaning, these are ids and amounts, however much a part resembles a phone number.
_ID_OR_AMOUNT = r"^([0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|[0-9a-fA-F]{24,}|-?[0-9]+\.[0-9]+)$"
_WHOLE_PAN = r"^[A-Za-z]{5}[0-9]{4}[A-Za-z]$"


def is_private(header: str) -> bool:
    return bool(_PRIVATE_COLUMN.search(snake(header)))


def masked_column(cells: pl.Series) -> pl.Series:
    """`privacy.masked` for a whole column."""
    if not cells.str.contains(f"{privacy.PAN}|{privacy.PHONE}").any():
        return cells
    hidden = cells
    for pattern in (privacy.PAN, privacy.PAN, privacy.PHONE, privacy.PHONE):
        hidden = hidden.str.replace_all(pattern, f"${{1}}{privacy.HIDDEN}${{2}}${{3}}")
    return cells.zip_with(cells.str.contains(_ID_OR_AMOUNT).fill_null(False), hidden)


def account_name(name: str) -> str:
    """An account's name without a PAN in it. Digits stay, for a client code can look like a phone number."""
    if re.match(_WHOLE_PAN, name):
        return privacy.pan_account(name)
    return re.sub(privacy.PAN, rf"\g<1>{privacy.HIDDEN}\g<2>\g<3>", name)
