"""Every way in which one cell can be read as a date, a time, or both."""

import re
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from functools import lru_cache

ORDERS = ("dmy", "mdy", "ymd")
# Spelt out, because the calendar module follows the machine's locale.
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:size]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for size in (3, 4, 9)}
_CLOCK = (
    r"(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?P<part>\.[0-9]+)?)?"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?:z|ist|[-+][0-9]{2}:?[0-9]{2})?"
)
_MOMENT = re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<day>.+?)(?:(?:,? |,|t){_CLOCK})?")
_TIME = re.compile(rf"(?:1899-12-3[01] )?{_CLOCK}")  # a workbook's time cell is a moment on its day zero
_PART = r"([0-9]{1,4}|[a-z]{3,9})"
_DAY = re.compile(rf"{_PART}(?:st|nd|rd|th)?[-/., ]+{_PART}(?:st|nd|rd|th)?[-/., ']+([0-9]{{1,4}})")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_SERIAL = re.compile(r"[345][0-9]{4}(?:[.,][0-9]+)?")  # 1982 to 2064
_UNPADDED = re.compile(r"(?:[0-9]/[0-9]{1,2}|[0-9]{2}/[0-9])/[0-9]{2}")
YEARLESS = re.compile(
    rf"(?i)[0-9]{{1,2}}[-/ ](?:{'|'.join(_MONTHS)})|(?:{'|'.join(_MONTHS)}) [0-9]{{1,2}}|[0-3][0-9]/[01][0-9]"
)
_LONGEST = 60


@lru_cache(maxsize=65536)
def moment_readings(text: str) -> Mapping[str, str]:
    """`2025-01-31 14:05:00` under each order of day, month and year that makes sense of the text."""
    found = _MOMENT.fullmatch(" ".join(text.lower().split())) if len(text) <= _LONGEST else None
    if not found:
        return {}
    clock = _clock(found) if found["hour"] else time()
    if clock is None:
        return {}
    return {order: f"{day} {clock}" for order, day in _days(found["day"]).items()}


def is_day(text: str) -> bool:
    """With its year or without. Eight bare digits are more often a reference."""
    return not text.isdigit() and bool(moment_readings(text) or YEARLESS.fullmatch(text))


def serial_readings(text: str) -> Mapping[str, str]:
    """A spreadsheet's count of days, which is what remains of a date that has lost its format."""
    if not _SERIAL.fullmatch(text):
        return {}
    since = timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    return dict.fromkeys(ORDERS, str(datetime.combine(date(1899, 12, 30), time()) + since))


def is_unpadded(text: str) -> bool:
    """Like `4/1/2025`, as a month-first spreadsheet saves dates and no institution writes them."""
    return bool(_UNPADDED.match(text))


def leading_day(text: str) -> date | None:
    """The day-first date with which a part of a title starts."""
    words = text.split()[:6]
    days = (read_day(" ".join(words[:count]), "dmy") for count in range(len(words), 0, -1))
    return next(filter(None, days), None)


def read_day(text: str, order: str) -> date | None:
    moment = moment_readings(text).get(order)
    return date.fromisoformat(moment[:10]) if moment else None


def read_time(text: str) -> str | None:
    found = _TIME.fullmatch(" ".join(text.lower().split()))
    clock = _clock(found) if found else None
    return None if clock is None else str(clock)


def _clock(found: re.Match[str]) -> time | None:
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if found["half"] == "p" and hour < 12:
        hour += 12
    elif found["half"] == "a" and hour >= 12:
        hour = 0 if hour == 12 else 24
    if hour > 23 or minute > 59 or second > 59:
        return None
    # Workbooks store time as a float, so 09:30 can come back as 09:29:59.999.
    seconds = min(hour * 3600 + minute * 60 + second + (float(found["part"] or 0) >= 0.5), 86399)
    return time(seconds // 3600, seconds // 60 % 60, seconds % 60)


@lru_cache(maxsize=16384)
def _days(text: str) -> Mapping[str, date]:
    found = _DAY.fullmatch(text) or _COMPACT.fullmatch(text)
    if not found:
        return {}
    first, second, third = found.groups()
    if first.isalpha():
        options = dict.fromkeys(ORDERS, _date(third, first, second))
    elif len(first) == 4:
        options = dict.fromkeys(ORDERS, _date(first, second, third))
    elif second.isalpha():
        options = dict.fromkeys(ORDERS, _date(third, second, first))
    else:
        options = {
            "dmy": _date(third, second, first),
            "mdy": _date(third, first, second),
            "ymd": _date(first, second, third),
        }
    return {order: day for order, day in options.items() if day}


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(day) > 2 or (month.isdigit() and len(month) > 2):
        return None
    try:
        century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
        found = date(century + int(year), _MONTHS.get(month) or int(month), int(day))
    except ValueError:
        return None
    return found if 1900 < found.year < 2200 else None
