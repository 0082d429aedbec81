"""mfapi's history of one fund, newest first."""

import json
from collections.abc import Mapping
from datetime import date

from pfetl_assets.demo.layouts.files import Number


def navs(history: Mapping[date, Number], *, code: int, name: str, isin: str) -> bytes:
    meta = {"scheme_code": code, "scheme_name": name, "isin_growth": isin, "isin_div_reinvestment": None}
    data = [{"date": f"{day:%d-%m-%Y}", "nav": str(history[day])} for day in sorted(history, reverse=True)]
    return json.dumps({"meta": meta, "data": data, "status": "SUCCESS"}, separators=(",", ":")).encode()
