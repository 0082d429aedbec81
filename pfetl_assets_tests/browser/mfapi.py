"""A stand-in for mfapi on the loopback interface, with one fund."""

from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from pfetl_assets.demo.layouts import mfapi
from pfetl_assets.reference.trading_days import business_days

FUND, CODE = "INF879O01027", 122639  # a real pair, since the code is looked up from the ISIN
SPOILT = {date(2025, 4, 16): Decimal(-1)}


def nav(day):
    return 80 + Decimal(day.timetuple().tm_yday) / 10


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        first, last = (date.fromisoformat(query[name]) for name in ("startDate", "endDate"))
        self.server.asked.append((url.path, first, last))
        history = {day: SPOILT.get(day, nav(day)) for day in business_days(first, last)}
        body = mfapi.navs(history, code=CODE, name="Flexi Cap Fund", isin=FUND)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def standing_in():
    """Gives its address, and a list that gains the path and period of each request."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.asked = []
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", server.asked
        finally:
            server.shutdown()
