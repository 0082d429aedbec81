"""A provider's reply as it is stored: a zip of the request and the body, so that it explains itself."""

import io
import json
import zipfile
from dataclasses import asdict, dataclass, replace
from datetime import date
from math import log

import polars as pl

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.document import span
from pfetl_assets.sources.markets.amfi import is_amfi, read_amfi
from pfetl_assets.sources.markets.json_files import read_json
from pfetl_assets.sources.markets.rows import frame_of, reading_of
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.tables import read_text

_REQUEST, _BODY = "pfetl-request.json", "body"
_SUBUNITS = {"GBp": ("GBP", 100), "GBX": ("GBP", 100), "ZAc": ("ZAR", 100), "ILA": ("ILS", 100)}
_UNMISTAKABLE = log(1.2)  # a smaller split is within a day's trading


@dataclass(frozen=True)
class Reply:
    provider: str
    subjects: tuple[str, ...]  # as the provider knows them: scheme codes and ISINs, a ticker or a currency
    first: date
    last: date
    fetched_on: date
    body: bytes

    def packed(self) -> bytes:
        """The same reply on the same day gives the same bytes."""
        request = {name: value for name, value in asdict(self).items() if name != "body"}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, data in ((_REQUEST, json.dumps(request, default=str).encode()), (_BODY, self.body)):
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return packed.getvalue()


def is_reply(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04") and content[30:].startswith(_REQUEST.encode())


def unpacked(members: dict[str, bytes]) -> Reply:
    try:
        request = json.loads(members[_REQUEST])
        first, last, fetched_on = (
            date.fromisoformat(request[name]) for name in ("first", "last", "fetched_on")
        )
        return Reply(request["provider"], tuple(request["subjects"]), first, last, fetched_on, members[_BODY])
    except (KeyError, TypeError, ValueError):
        raise Rejected("It is a damaged reply of a provider.") from None


def read_reply(reply: Reply) -> Reading:
    """Only the days that were asked for. Raises `Rejected`, saying what the body is instead."""
    text = reply.body.decode("utf-8-sig", "replace")
    if not text.strip():
        raise Rejected("The reply has no body.")
    if text.lstrip().startswith("<"):
        raise Rejected("The reply is a web page, not data.")
    try:
        whole = _read_body(reply, text)
    except Unrecognised as error:
        raise Rejected(f"The reply is not in the expected form. {error}") from None
    ((table, frame),) = whole.tables.items()
    if frame["_date"].null_count():
        raise Rejected("The reply has a date that cannot be read.")
    is_asked = pl.col("_date").is_between(reply.first, reply.last)
    period = span(frame.filter(is_asked)["_date"])
    kept = frame.filter(is_asked | pl.col("split").is_not_null() if "split" in frame.columns else is_asked)
    return replace(
        whole,
        kind=f"{reply.provider}_reply",
        tables={table: kept.with_columns(fetched_on=pl.lit(str(reply.fetched_on)))},
        period=period,
        latest=period[1] if period and whole.latest else None,
    )


def _read_body(reply: Reply, text: str) -> Reading:
    if reply.provider == "amfi":
        if not is_amfi(text):
            raise Unrecognised("It lacks AMFI's header.")
        if not text.endswith("\n"):
            raise Rejected("The reply is cut.")
        return read_amfi(text, frozenset(reply.subjects))
    if reply.provider == "yahoo":
        try:
            return _yahoo(json.loads(text), reply.subjects[0])
        except (TypeError, ValueError):
            raise Unrecognised("It is not a list of days, closes and splits.") from None
    if reply.provider == "sbi" and not text.endswith("\n"):
        raise Rejected("The reply is cut.")
    is_sbi = reply.provider == "sbi"
    reading = (
        read_text(text, "rates.csv", FileSettings(ticker=reply.subjects[0]), "rates.csv")
        if is_sbi
        else read_json(text)
    )
    if reading.kind != ("sbi_rates" if is_sbi else "mfapi_navs"):
        raise Unrecognised(f"It reads as {reading.kind}.")
    return reading


def _yahoo(history: list[list[str]], ticker: str) -> Reading:
    """`history` has each day's close, split and any currency, as yfinance gave them, up to the latest day.

    Yahoo divides each close by all later splits. Multiplying back gives the price as it was traded.
    """
    rows, scale = [], 1.0
    for number, (day, close, split, *quoted_in) in reversed(list(enumerate(history, start=1))):
        currency, parts = _SUBUNITS.get("".join(quoted_in), ("".join(quoted_in) or None, 1))
        traded = f"{float(close) * scale / parts:.7g}" if close else None  # Yahoo's floats hold seven digits
        cells = (ticker, traded and f"{float(traded):.8f}", split or None, currency)
        rows.append((number, date.fromisoformat(day), day, cells))
        scale *= float(split) if split and _is_applied(history, number - 1) else 1
    frame = frame_of(rows[::-1], ("ticker", "close", "split", "currency"))
    if ticker.endswith("=X"):
        return reading_of("yahoo", "currency_fx_raw", frame.drop("split", "currency"), ticker)
    return reading_of("yahoo", "yahoo_closes_raw", frame, ticker)


def _is_applied(history: list[list[str]], place: int) -> bool:
    """Yahoo sometimes lists a split and leaves the earlier closes as they were, which then fall by its ratio."""
    before = next((float(row[1]) for row in reversed(history[:place]) if row[1]), None)
    after = next((float(row[1]) for row in history[place:] if row[1]), None)
    expected = log(float(history[place][2]))
    if not (before and after) or abs(expected) < _UNMISTAKABLE:
        return True
    return abs(log(before / after)) < abs(log(before / after) - expected)
