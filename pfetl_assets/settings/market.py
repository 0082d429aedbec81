"""`[market]`: where prices may be fetched from. Fetching tells a provider what you hold."""

from typing import Annotated, Literal

from pydantic import Field

from pfetl_assets.settings.section import Section

Address = Annotated[str, Field(pattern=r"^https?://[^\s?#]+$")]


class Addresses(Section):
    mfapi: Address = "https://api.mfapi.in"
    amfi: Address = "https://portal.amfiindia.com"
    sbi: Address = "https://raw.githubusercontent.com/sahilgupta/sbi-fx-ratekeeper/main"


class MarketSettings(Section):
    fetch_daily: bool = False
    providers: tuple[Literal["mfapi", "amfi", "yahoo", "sbi"], ...] = ("mfapi", "amfi", "yahoo", "sbi")
    urls: Addresses = Field(default_factory=Addresses)
    timeout_seconds: float = Field(default=60, gt=0, le=600)  # of silence
    attempts: int = Field(default=3, ge=1, le=10)
    pause_seconds: float = Field(default=0.5, ge=0, le=60)  # between requests; it doubles with each retry
