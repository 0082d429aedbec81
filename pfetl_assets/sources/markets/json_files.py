"""mfapi's history of one fund, and niftyindices' total returns. A row's number is its place in the list."""

import json
from typing import Any

from pfetl_assets.sources.markets.rows import NAV_COLUMNS, NAVS, day_of, frame_of, price_of, reading_of
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.tabular.grid import composed_text

INDEX_PRICES = "index_prices_raw"


def is_json(text: str) -> bool:
    return "".join(text[:200].split()).startswith(('{"', "[{"))


def read_json(text: str) -> Reading:
    try:
        data = json.loads(text, parse_float=str, parse_int=str)
        if isinstance(data, dict) and isinstance(data.get("d"), str):  # niftyindices wraps its list in text
            data = json.loads(data["d"], parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        if '"meta"' in text[:200] or "TotalReturnsIndex" in text[:500]:
            raise Rejected("The JSON is cut or corrupt. Download it again.") from None
        raise Unrecognised("It is not valid JSON.") from None
    if isinstance(data, dict) and isinstance(data.get("meta"), dict) and isinstance(data.get("data"), list):
        return _mfapi(data["meta"], data["data"])
    if isinstance(data, list) and isinstance(next(iter(data), None), dict) and "TotalReturnsIndex" in data[0]:
        return _total_returns(data)
    raise Unrecognised("It is JSON, but neither mfapi's NAVs nor niftyindices' total returns.")


def _mfapi(meta: dict[str, Any], points: list[Any]) -> Reading:
    names = ("scheme_code", "isin_growth", "isin_div_reinvestment", "scheme_name")
    fund = [_text(meta.get(name)) or None for name in names]
    fund[0] = fund[0] and fund[0].removesuffix(".0")
    rows = [
        (number, day_of(day), day, (*fund, price_of(nav)))
        for number, (day, nav) in enumerate(_cells(points, "date", "nav"), start=1)
    ]
    return reading_of("mfapi_navs", NAVS, frame_of(rows, NAV_COLUMNS), account=fund[0])


def _total_returns(points: list[Any]) -> Reading:
    cells = _cells(points, "Index Name", "Date", "TotalReturnsIndex")
    rows = [
        (number, day_of(day), day, (f"{name} TRI", price_of(level)))
        for number, (name, day, level) in enumerate(cells, start=1)
    ]
    return reading_of(
        "nifty_total_returns", INDEX_PRICES, frame_of(rows, ("index_name", "close")), rows[0][3][0]
    )


def _cells(points: list[Any], *names: str) -> list[list[str]]:
    for number, point in enumerate(points, start=1):
        if not isinstance(point, dict) or not point.keys() >= set(names):
            raise Rejected(f"Its entry {number} lacks {' or '.join(names)}. Download it again.")
    return [[_text(point[name]) for name in names] for point in points]


def _text(value: object) -> str:
    """JSON can spell half a character, which no table can hold."""
    return composed_text(str(value or "").encode(errors="replace").decode()).strip()
