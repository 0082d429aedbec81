"""mfapi and AMFI for NAVs, and SBI's rates. The first two report failure with status 200."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

import requests

from pfetl_assets import __version__, limits
from pfetl_assets.market.model import Ask, Fault, Period, Provider, Series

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
_LONGEST_WAIT = 60  # seconds, whatever a server asks for
_TIMEOUTS_IN_ALL = 10  # so that a body that only trickles ends too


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


def get(url: str, query: Mapping[str, str], timeout: float) -> bytes:
    with requests.Session() as session:
        session.trust_env = urlsplit(url).hostname not in (
            "127.0.0.1",
            "localhost",
        )  # no proxy can reach those
        try:
            headers = {"User-Agent": f"pfetl/{__version__}"}
            response = session.get(url, params=query, headers=headers, timeout=timeout, stream=True)
            body = _body(response, deadline=time.monotonic() + timeout * _TIMEOUTS_IN_ALL)
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            raise Fault("The reply is cut.") from None
        except requests.RequestException as error:
            is_slow = isinstance(error, requests.Timeout) or "timed out" in str(error)
            raise Fault(
                "The request timed out." if is_slow else f"{urlsplit(url).netloc} cannot be reached."
            ) from None
    if (status := response.status_code) == HTTPStatus.TOO_MANY_REQUESTS:
        asked = response.headers.get("Retry-After", "")
        raise Fault(
            "It hit a rate limit.", body, wait=min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else 0
        )
    if status != HTTPStatus.OK:
        raise Fault(
            f"The reply has status {status}.", body, is_lasting=status < HTTPStatus.INTERNAL_SERVER_ERROR
        )
    return body


def _body(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    for chunk in response.iter_content(2**16):
        body += chunk
        if len(body) > limits.FILE_BYTES:
            raise Fault("The reply is too large.", is_lasting=True)
        if time.monotonic() > deadline:
            raise Fault("The request timed out.")
    return bytes(body)
