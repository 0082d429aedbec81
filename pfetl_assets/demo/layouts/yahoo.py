"""Yahoo Finance's daily history download. The ticker is in the file's name only."""

from collections.abc import Mapping
from datetime import date

from pfetl_assets.demo.layouts.files import Number, csv_file

_HEADER = ("Date", "Open", "High", "Low", "Close", "Adj Close", "Volume")


def prices(closes: Mapping[date, Number]) -> bytes:
    """Every price column holds the close, and the volume is 0."""
    return csv_file([_HEADER, *((day, *[close] * 5, 0) for day, close in sorted(closes.items()))])
