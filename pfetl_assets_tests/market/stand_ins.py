"""Providers that never leave the machine: a loopback server for mfapi, AMFI and SBI, and a session for Yahoo."""

import json
import threading
from contextlib import contextmanager
from datetime import date, datetime, time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import prod
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

import requests

from pfetl_assets.reference.trading_days import business_days

PAGE = b"<html><body>Please try again later.</body></html>"
_ISINS = "ISIN Div Payout/ISIN Growth;ISIN Div Reinvestment"
AMFI_LAYOUTS = {
    "history": (
        f"Scheme Code;NAV Name;Plan;Option;{_ISINS};Net Asset Value;Date",
        "{code};A Fund;Direct Plan;Growth;{isin};;{nav};{day}",
    ),
    "old history": (
        f"Scheme Code;Scheme Name;{_ISINS};Net Asset Value;Repurchase Price;Sale Price;Date",
        "{code};A Fund;{isin};;{nav};1;2;{day}",
    ),
    "all": (
        "Scheme Code;ISIN Div Payout/ ISIN Growth;ISIN Div Reinvestment;Scheme Name;Plan;Option;Net Asset Value;Date",
        "{code};{isin};-;A Fund;;;{nav};{day}",
    ),
    "old all": (
        "Scheme Code;ISIN Div Payout/ ISIN Growth;ISIN Div Reinvestment;Scheme Name;Net Asset Value;Date",
        "{code};-;{isin} ;A Fund;{nav};{day}",
    ),
}


class Fund(NamedTuple):
    code: str
    isin: str
    navs: dict


def daily(first, last, price):
    return dict.fromkeys(business_days(first, last), price)


def mfapi_json(fund):
    data = [{"date": f"{day:%d-%m-%Y}", "nav": str(nav)} for day, nav in sorted(fund.navs.items())[::-1]]
    meta = {"scheme_code": int(fund.code), "scheme_name": "A Fund", "isin_growth": fund.isin}
    return json.dumps({"meta": meta, "data": data, "status": "SUCCESS"})


def amfi_text(funds, layout="history"):
    header, row = AMFI_LAYOUTS[layout]
    rows = [
        row.format(code=fund.code, isin=fund.isin, nav=nav, day=f"{day:%d-%b-%Y}")
        for fund in funds
        for day, nav in fund.navs.items()
    ]
    return "\r\n".join(
        [header, " ", "Open Ended Schemes(Equity Scheme - ELSS)", "A Fund House (IDF)", *rows, ""]
    )


def _between(fund, first, last):
    return fund._replace(navs={day: nav for day, nav in fund.navs.items() if first <= day <= last})


def _spoilt(trouble, body):
    """The status and the body."""
    return {
        "page": (200, PAGE),
        "cut": (200, body[:-9]),
        "blank": (200, b""),
        "limit": (429, b"Too Many Requests"),
        "error": (503, b"Unavailable"),
        "absent": (404, b"Not found"),
    }.get(trouble, (200, body))


class Providers(ThreadingHTTPServer):
    """`troubles` gives a provider, or a scheme code, its next replies: see `_spoilt`, and `silence` or `dropped`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.funds = {"mfapi": [], "amfi": []}
        self.rates, self.troubles, self.asked = {}, {}, []
        self.layout, self.closing = "history", threading.Event()

    @property
    def urls(self):
        return {name: f"http://127.0.0.1:{self.server_port}/{name}" for name in ("mfapi", "amfi", "sbi")}

    def serve(self, *funds):
        self.funds = {"mfapi": funds, "amfi": funds}

    def mfapi(self, code, query):
        period = [date.fromisoformat(query[name]) for name in ("startDate", "endDate")]
        self.asked.append(("mfapi", *period))
        fund = next((fund for fund in self.funds["mfapi"] if fund.code == code), Fund("0", None, {}))
        return mfapi_json(_between(fund, *period))

    def amfi(self, _, query):
        first, last = (datetime.strptime(query[name], "%d-%b-%Y").date() for name in ("frmdt", "todt"))
        self.asked.append(("amfi", first, last))
        funds = [_between(fund, first, last) for fund in self.funds["amfi"]]
        if (last - first).days >= 90:
            return PAGE.decode()
        return amfi_text(funds, self.layout) if any(f.navs for f in funds) else "<html>No data found</html>"

    def sbi(self, name, _):
        self.asked.append(("sbi", name))
        header = (
            "DATE,PDF FILE,TT BUY,TT SELL,BILL BUY,BILL SELL,"
            "FOREX TRAVEL CARD BUY,FOREX TRAVEL CARD SELL,CN BUY,CN SELL"
        )
        rows = [f"{day} 09:00,card.pdf,{rate}{',90.00' * 7}" for day, rate in self.rates.items()]
        return "\r\n".join([header, *rows, ""])


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        _, provider, *_, subject = url.path.split("/")
        sound = getattr(self.server, provider)(subject, dict(parse_qsl(url.query))).encode()
        waiting = self.server.troubles.get(subject) or self.server.troubles.get(provider)
        trouble = waiting.pop(0) if waiting else None
        if trouble == "silence":
            self.server.closing.wait()
            return
        status, body = _spoilt(trouble, sound)
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + (trouble == "dropped")))
        if trouble == "limit":
            self.send_header("Retry-After", "30")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Providers() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


class YahooSession(requests.Session):
    """Answers every request itself. `closes` are as traded, and are served divided by all later `splits`."""

    def __init__(self):
        super().__init__()
        self.trust_env = False
        self.adapters.clear()
        self.closes, self.splits, self.troubles = {}, {}, []
        self.unadjusted = set()  # tickers whose splits are listed, and not applied

    def send(self, request, **_):
        url = urlsplit(requests.utils.unquote(request.url))
        query, ticker = dict(parse_qsl(url.query)), url.path.rpartition("/")[2]
        status, body = 200, b"crumb" if ticker == "getcrumb" else b"{}"
        if "/chart/" in url.path:
            status, body = self._chart(ticker, query)
        response = requests.Response()
        response.status_code, response._content, response.url = status, body, request.url
        return response

    def _chart(self, ticker, query):
        if ticker not in self.closes:
            return 404, _chart_error("No data found, symbol may be delisted")
        body = json.dumps({"chart": {"result": [self._result(ticker, query)], "error": None}}).encode()
        trouble = self.troubles.pop(0) if self.troubles and "period1" in query else None
        if trouble == "silence":
            raise requests.ReadTimeout
        if trouble == "dropped":
            raise requests.exceptions.ChunkedEncodingError
        return (500, _chart_error("Internal error")) if trouble == "error" else _spoilt(trouble, body)

    def _result(self, ticker, query):
        zone = "Asia/Kolkata" if ticker.endswith(".NS") or ticker == "^NSEI" else "America/New_York"
        currency = "GBp" if ticker.endswith(".L") else "INR" if zone == "Asia/Kolkata" else "USD"
        splits = self.splits.get(ticker, {})

        def asked(days):
            stamps = {
                day: int(datetime.combine(day, time(9, 30), ZoneInfo(zone)).timestamp()) for day in days
            }
            first, end = (int(query.get(name, 0)) for name in ("period1", "period2"))
            return {day: stamp for day, stamp in sorted(stamps.items()) if first <= stamp < end}

        days = asked(self.closes[ticker])
        closes = [
            self.closes[ticker][day]
            / prod(
                new / old for on, (new, old) in splits.items() if on > day and ticker not in self.unadjusted
            )
            for day in days
        ]
        quote = dict.fromkeys(("open", "high", "low", "close"), closes) | {"volume": [1] * len(days)}
        events = {
            str(stamp): {"date": stamp, "numerator": splits[day][0], "denominator": splits[day][1]}
            for day, stamp in asked(splits).items()
        }
        return {
            "meta": {"exchangeTimezoneName": zone, "currency": currency, "instrumentType": "EQUITY"},
            "timestamp": list(days.values()),
            "indicators": {
                "quote": [quote if days else {}],
                "adjclose": [{"adjclose": [close * 0.9 for close in closes]}],
            },
        } | ({"events": {"splits": events}} if events else {})


def _chart_error(description):
    return json.dumps({"chart": {"result": None, "error": {"description": description}}}).encode()
