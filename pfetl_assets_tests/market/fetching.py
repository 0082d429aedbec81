"""Series, and a backfill of them from the stand-ins with no warehouse."""

from dataclasses import dataclass
from datetime import date

from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.market.backfill import Backfill
from pfetl_assets.market.model import Series
from pfetl_assets.reference.trading_days import NEW_YORK, NSE
from pfetl_assets.settings.market import MarketSettings
from pfetl_assets_tests.instruments.files import FUND, US_SHARE
from pfetl_assets_tests.market.stand_ins import Fund, Providers, daily


def june(day):
    """Of 2025, whose 2nd is a Monday. Mumbai had no holiday, and New York had the 19th."""
    return date(2025, 6, day)


FIRST, LAST, TODAY = june(2), june(13), date(2025, 9, 1)
NAVS = Series(FUND, "navs", NSE, FIRST, isin=FUND, amfi_code="900001")
CLOSES = Series(US_SHARE, "shares", NEW_YORK, FIRST, isin=US_SHARE, ticker="HLCYQ")
RATES = Series("SBI USD", "fx", NSE, FIRST, currency="USD")


def fund(first=FIRST, last=LAST, nav="10.5", series=NAVS):
    return Fund(series.amfi_code, series.isin, daily(first, last, nav))


@dataclass
class Fetcher:
    control: ControlPlane
    server: Providers

    def __call__(self, providers, *series, first=FIRST, last=LAST, today=TODAY, priced=None, **settings):
        market = MarketSettings(
            providers=providers.split(), urls=self.server.urls, **{"attempts": 1} | settings
        )
        return Backfill(self.control, market, "run", today).run(
            dict.fromkeys(series, (first, last)), priced or {}
        )

    def days(self, series):
        """The days of the month that have each state, or each reason for a skip."""
        found = {}
        for day, entry in sorted(self.control.market.days(series.series).items()):
            found.setdefault(entry.reason if entry.state == "skipped" else entry.state, []).append(day.day)
        return found

    def requests(self, columns):
        return list(
            map(tuple, self.control.database.rows(f"SELECT {columns} FROM market_requests ORDER BY rowid"))
        )

    def replies(self):
        """Those that a run would read, as files for a `Pipeline`."""
        return {id_: self.control.artifacts.content(id_) for id_ in self.control.artifacts.all()}
