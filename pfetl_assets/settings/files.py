"""`[files."<name>"]`: what a file cannot say about itself."""

from typing import Literal

from pydantic import Field

from pfetl_assets.settings.banks import BankLayout
from pfetl_assets.settings.section import Section

Meaning = Literal["purchase", "sale", "switch", "transfer", "merger", "bonus", "dividend", "reversal", "note"]


class FileSettings(Section):
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    account: str | None = None
    ticker: str | None = None
    wordings: dict[str, Meaning] = Field(default_factory=dict)  # what a CAS's unfamiliar descriptions mean
    banks: dict[str, BankLayout] = Field(default_factory=dict)  # those of [banks.layouts], and any of its own
