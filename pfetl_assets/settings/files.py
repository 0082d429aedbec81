"""`[files."<name>"]`: what a file cannot say about itself."""

from typing import Literal

from pfetl_assets.settings.section import Section


class FileSettings(Section):
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    account: str | None = None
    ticker: str | None = None
