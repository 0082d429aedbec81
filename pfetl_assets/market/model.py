"""What is fetched, and what a provider must offer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NamedTuple

from pfetl_assets.settings.market import MarketSettings

Period = tuple[date, date]  # both ends included
ASSETS = ("navs", "shares", "benchmarks", "fx")


class Series(NamedTuple):
    """A row of silver.w_Market_Series."""

    series: str
    asset: str
    calendar: str
    needed_from: date
    needed_to: date | None = None  # None while it is held
    isin: str | None = None
    amfi_code: str | None = None
    ticker: str | None = None  # Yahoo's
    currency: str | None = None  # set for SBI's rates
    name: str | None = None

    @property
    def title(self) -> str:
        return f"{self.name}, {self.series}" if self.name and self.name != self.series else self.series


@dataclass(frozen=True)
class Ask:
    series: tuple[Series, ...]
    subjects: tuple[str, ...]
    first: date
    last: date


class Fault(Exception):
    """A request gave no usable reply."""

    def __init__(
        self, reason: str, body: bytes | None = None, *, is_lasting: bool = False, wait: float = 0
    ) -> None:
        super().__init__(reason)
        self.body, self.is_lasting, self.wait = body, is_lasting, wait


class BadPrices(Fault):
    """A reply is sound but for its prices of some days."""

    def __init__(self, days: set[date], body: bytes) -> None:
        super().__init__("The reply has a price that cannot be read.", body)
        self.days = days


class Provider:
    name: ClassVar[str]

    def __init__(self, settings: MarketSettings) -> None:
        self.settings = settings

    def subjects(self, series: Series) -> tuple[str, ...]:
        """What it calls the series; nothing if it does not serve it."""
        raise NotImplementedError

    def asks(self, wanted: Mapping[Series, Sequence[Period]]) -> Iterable[Ask]:
        return [
            Ask((series,), self.subjects(series), *period)
            for series, periods in wanted.items()
            for period in periods
        ]

    def fetch(self, ask: Ask) -> bytes | None:
        """The reply's body, or None if the provider says that it has no data. Raises `Fault`."""
        raise NotImplementedError
