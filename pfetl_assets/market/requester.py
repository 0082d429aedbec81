"""Puts one question to a provider: politely, a bounded number of times, and on record."""

import time
from dataclasses import dataclass
from datetime import date

import polars as pl

from pfetl_assets.control.market import Market, Request
from pfetl_assets.market.model import Ask, BadPrices, Fault, Provider, Series
from pfetl_assets.sources.markets.replies import Reply, read_reply
from pfetl_assets.sources.model import Rejected

_PRICES = ("nav", "close", "tt_buy")


@dataclass
class Answer:
    priced: dict[Series, set[date]]
    reply: bytes | None = None  # recorded, and ready to be adopted


@dataclass
class Requester:
    provider: Provider
    market: Market
    run_id: str
    today: date
    _next_request: float = 0

    def ask(self, ask: Ask) -> Answer:
        """Raises the last attempt's `Fault`."""
        settings = self.provider.settings
        for attempt in range(1, settings.attempts + 1):
            time.sleep(max(self._next_request - time.monotonic(), 0))
            request = Request(
                self.run_id, self.provider.name, " ".join(ask.subjects), ask.first, ask.last, attempt, None
            )
            try:
                answer = self._answer(ask)
            except Fault as fault:
                kept = None if fault.body is None else self._reply(ask, fault.body).packed()
                self.market.record(request._replace(fault=str(fault)), kept)
                is_last = fault.is_lasting or attempt == settings.attempts
                backoff = settings.pause_seconds * (1 if is_last else 2**attempt)
                self._next_request = time.monotonic() + max(backoff, fault.wait)
                if is_last:
                    raise
            else:
                self.market.record(request, answer.reply)
                self._next_request = time.monotonic() + settings.pause_seconds
                break
        return answer

    def _answer(self, ask: Ask) -> Answer:
        if (body := self.provider.fetch(ask)) is None:
            return Answer({series: set() for series in ask.series})
        reply = self._reply(ask, body)
        try:
            (rows,) = read_reply(reply).tables.values()
        except Rejected as refusal:
            raise Fault(str(refusal).removesuffix(" Download it again."), body) from None
        return Answer({series: _priced_days(rows, series, body) for series in ask.series}, reply.packed())

    def _reply(self, ask: Ask, body: bytes) -> Reply:
        return Reply(self.provider.name, ask.subjects, ask.first, ask.last, self.today, body)


def _priced_days(rows: pl.DataFrame, series: Series, body: bytes) -> set[date]:
    price = pl.col(next(name for name in _PRICES if name in rows.columns))
    number = price.cast(pl.Float64, strict=False)
    if bad := set(rows.filter(price.is_not_null(), ~number.is_between(0, 1e11).fill_null(False))["_date"]):
        raise BadPrices(bad, body)
    if "amfi_code" in rows.columns:
        has_isin = pl.any_horizontal(pl.col("isin", "isin_reinvestment") == series.isin)
        is_nameless = pl.all_horizontal(pl.col("isin", "isin_reinvestment").is_null())
        rows = rows.filter(has_isin | (is_nameless & pl.col("amfi_code").eq_missing(series.amfi_code)))
    return set(rows.filter(number > 0)["_date"])
