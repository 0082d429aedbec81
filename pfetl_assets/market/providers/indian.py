"""mfapi and AMFI for NAVs, and SBI's rates. The first two report failure with status 200."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta

from pfetl_assets.market.model import Ask, Period, Provider, Series
from pfetl_assets.market.providers.http import get

_WINDOW = timedelta(days=89)  # AMFI allows 90, with both ends
_MONTHS = (
    "Jan",
    "Feb",
    "Mar",
    "Apr",
    "May",
    "Jun",
    "Jul",
    "Aug",
    "Sep",
    "Oct",
    "Nov",
    "Dec",
)  # in any locale


class Mfapi(Provider):
    name = "mfapi"

    def subjects(self, series: Series) -> tuple[str, ...]:
        return (series.amfi_code,) if series.asset == "navs" and series.amfi_code else ()

    def fetch(self, ask: Ask) -> bytes:
        url = f"{self.settings.urls.mfapi.rstrip('/')}/mf/{ask.subjects[0]}"
        return get(
            url, {"startDate": str(ask.first), "endDate": str(ask.last)}, self.settings.timeout_seconds
        )


class Amfi(Provider):
    """It cannot filter by scheme, so each window is the whole market and serves every fund at once."""

    name = "amfi"

    def subjects(self, series: Series) -> tuple[str, ...]:
        return tuple(filter(None, (series.isin, series.amfi_code))) if series.asset == "navs" else ()

    def asks(self, wanted: Mapping[Series, Sequence[Period]]) -> Iterator[Ask]:
        for first, last in _windows(period for periods in wanted.values() for period in periods):
            due = [
                series
                for series, periods in wanted.items()
                if any(a <= last and first <= b for a, b in periods)
            ]
            yield Ask(
                tuple(due), tuple(name for series in due for name in self.subjects(series)), first, last
            )

    def fetch(self, ask: Ask) -> bytes | None:
        url = f"{self.settings.urls.amfi.rstrip('/')}/DownloadNAVHistoryReport_Po.aspx"
        body = get(url, {"frmdt": _spelt(ask.first), "todt": _spelt(ask.last)}, self.settings.timeout_seconds)
        return None if body.lstrip().startswith(b"<") and b"no data found" in body.lower() else body


class Sbi(Provider):
    """A public archive of the bank's daily cards, with one file for each currency's whole history."""

    name = "sbi"

    def subjects(self, series: Series) -> tuple[str, ...]:
        return (series.currency,) if series.currency else ()

    def asks(self, wanted: Mapping[Series, Sequence[Period]]) -> Iterable[Ask]:
        return super().asks({series: [(periods[0][0], periods[-1][1])] for series, periods in wanted.items()})

    def fetch(self, ask: Ask) -> bytes:
        url = f"{self.settings.urls.sbi.rstrip('/')}/csv_files/SBI_REFERENCE_RATES_{ask.subjects[0]}.csv"
        return get(url, {}, self.settings.timeout_seconds)


def _windows(periods: Iterable[Period]) -> Iterator[Period]:
    joined: list[Period] = []
    for first, last in sorted(periods):
        if joined and first <= joined[-1][1] + timedelta(1):
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    for first, last in joined:
        while first <= last:
            yield first, min(first + _WINDOW, last)
            first += _WINDOW + timedelta(1)


def _spelt(day: date) -> str:
    return f"{day.day:02d}-{_MONTHS[day.month - 1]}-{day.year}"
