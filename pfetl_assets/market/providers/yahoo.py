"""Yahoo Finance through yfinance, for shares, indices and exchange rates."""

import atexit
import json
import logging
import math
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import cache
from typing import Any

from pfetl_assets.market.model import Ask, Fault, Period, Provider, Series

_NO_DATA = ("Data doesn't exist", "No data found")


class Yahoo(Provider):
    name = "yahoo"
    session: Any = None  # yfinance makes its own

    def subjects(self, series: Series) -> tuple[str, ...]:
        return (series.ticker,) if series.ticker else ()

    def asks(self, wanted: Mapping[Series, Sequence[Period]]) -> Iterable[Ask]:
        return super().asks({series: [(periods[0][0], periods[-1][1])] for series, periods in wanted.items()})

    def fetch(self, ask: Ask) -> bytes | None:
        """A share's request runs to today, because every later split is needed to undo Yahoo's adjustment."""
        yfinance = _yfinance()
        exceptions = yfinance.exceptions
        yfinance.data.YfData.cache_get.cache_clear()  # or a retry is given the same bad reply
        (ticker,) = ask.subjects
        last = ask.last if ticker.startswith("^") or ticker.endswith("=X") else date.today()
        try:
            listing = yfinance.Ticker(ticker, session=self.session)
            history = listing.history(
                start=str(ask.first),
                end=str(last + timedelta(1)),  # excluded
                auto_adjust=False,
                timeout=self.settings.timeout_seconds,
            )
            currency = listing.history_metadata.get("currency") or ""
        except exceptions.YFRateLimitError:
            raise Fault("It hit a rate limit.", wait=self.settings.pause_seconds * 20) from None
        except exceptions.YFPricesMissingError as error:
            reason = error.yahoo_reason or ""
            if "status_code" in error.debug_info or (reason and not reason.startswith(_NO_DATA)):
                raise Fault(f"Yahoo reports an error. {reason}".strip()) from None
            return None
        except exceptions.YFTzMissingError:
            raise Fault(f"Yahoo does not know {ticker}, or could not be reached.") from None
        except Exception as error:  # noqa: BLE001 (it lets through whatever its HTTP and JSON libraries raise)
            raise _fault(error) from None
        return json.dumps([[*day, currency] for day in _days(history)]).encode() if len(history) else None


@cache
def _yfinance() -> Any:
    """Its caches list the tickers asked for, so they go in a private folder that ends with the process."""
    import yfinance  # it brings pandas

    folder = tempfile.mkdtemp(prefix="pfetl-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    yfinance.set_tz_cache_location(folder)  # the cookies' too
    yfinance.config.debug.hide_exceptions = False  # or every failure is an empty frame
    logging.getLogger("yfinance").setLevel(logging.CRITICAL)
    return yfinance


def _fault(error: Exception) -> Fault:
    """Errors are told apart by name, since yfinance uses either of two HTTP libraries."""
    name = type(error).__name__
    if isinstance(error, json.JSONDecodeError):
        text = error.doc.strip()
        kinds = {"": "has no body", "<": "is a web page, not data", "{": "is cut"}
        return Fault(f"The reply {kinds.get(text[:1], 'is not JSON')}.", text.encode(errors="replace"))
    if "Timeout" in name:
        return Fault("The request timed out.")
    if name in ("ChunkedEncodingError", "IncompleteRead"):
        return Fault("The reply is cut.")
    return Fault(f"Yahoo could not be reached or read: {name}.")


def _days(history: Any) -> list[list[str]]:
    """One row for each day. A close is left out until its day is over on its own exchange."""
    today = datetime.now(history.index.tz).date()
    days: dict[date, list[str]] = {}
    for moment, close, split in zip(history.index, history["Close"], history["Stock Splits"], strict=True):
        day = moment.date()
        row = days.setdefault(day, [str(day), "", ""])
        row[1] = repr(float(close)) if day < today and math.isfinite(close) and close > 0 else row[1]
        row[2] = repr(float(split)) if split > 0 else row[2]
    return [days[day] for day in sorted(days)]
