"""Writes an invented household's exports into an inbox, and returns the right answers for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path
from random import Random

from pfetl_assets.demo import exports, hand_kept, ledger
from pfetl_assets.demo.instruments import MAX_SCALE, instruments
from pfetl_assets.demo.investing import Holding, Position, follow_plan
from pfetl_assets.demo.layouts.groww import MOBILE, PAN
from pfetl_assets.demo.layouts.money_manager import Entry, backup
from pfetl_assets.demo.market import simulate_market
from pfetl_assets.demo.timeline import Timeline

__all__ = ["MOBILE", "PAN", "Holding", "Truth", "write_household"]


@dataclass(frozen=True)
class Truth:
    """The right answers on the last day, in rupees, worked out from the simulation and not from the files.

    Income is net of TDS and includes realized gains. `balances` is by account name, with debts negative;
    `stated_balances` is the same for the balances file.
    `holdings` is by ISIN, and keeps an exited position with zeros.
    """

    income: Decimal
    expense: Decimal
    balances: Mapping[str, Decimal]
    stated_balances: Mapping[str, Decimal]
    holdings: Mapping[str, Holding]
    realized_gain: Decimal
    book_net_worth: Decimal
    market_net_worth: Decimal


def write_household(inbox: Path, *, until: date, months: int = 48, scale: int = 1, seed: int = 1) -> Truth:
    """The same arguments give the same bytes. Files of the same name are replaced; others are left alone.

    `months` counts calendar months, that of `until` included. `scale` multiplies instruments and entries.
    """
    if months < 1 or not 1 <= scale <= MAX_SCALE:
        raise ValueError(
            f"months must be 1 or more and scale from 1 to {MAX_SCALE}, not {months} and {scale}"
        )
    timeline, catalogue = Timeline(until, months), instruments(scale)
    market = simulate_market(catalogue, timeline, seed)
    positions = [follow_plan(instrument, market, timeline, seed) for instrument in catalogue]
    entries, valuations = _entries(positions, timeline, scale, seed), hand_kept.valuations(timeline)
    stocks, funds, us = (
        [each for each in positions if each.instrument.venue == venue] for venue in ("stock", "fund", "us")
    )
    for name, content in (
        (f"ledger/MMAuto({until:%d-%m-%y}).mmbak", backup(entries, ledger.ACCOUNTS)),
        ("instruments.csv", exports.instruments_file(catalogue)),
        ("balances.csv", hand_kept.balances_file(valuations)),
        *exports.stock_files(stocks, timeline),
        *exports.fund_files(funds, timeline),
        *exports.us_files(us, timeline),
        *exports.price_files(catalogue, market),
    ):
        path = inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return _truth(entries, positions, valuations, until)


def _entries(positions: Sequence[Position], timeline: Timeline, scale: int, seed: int) -> list[Entry]:
    """Each copy of the catalogue comes with its own salary and spending, in the same accounts."""
    entries: list[Entry] = []
    for copy in range(scale):
        entries += ledger.everyday_entries(timeline, Random(f"{seed}/ledger/{copy}"))
    for position in positions:
        entries += ledger.investing_entries(position)
    return sorted(entries, key=lambda entry: entry.day)


def _truth(
    entries: Sequence[Entry],
    positions: Sequence[Position],
    valuations: Sequence[hand_kept.Valuation],
    until: date,
) -> Truth:
    balances = ledger.balances(entries)
    stated = {each.account: Decimal(each.balance) for each in valuations}
    holdings = {each.instrument.isin: each.holdings[until] for each in positions if each.orders}
    book = _total(balances.values()) + _total(stated.values())
    return Truth(
        income=_total(Decimal(entry.amount) for entry in entries if entry.kind == "income"),
        expense=_total(Decimal(entry.amount) for entry in entries if entry.kind == "expense"),
        balances=balances,
        stated_balances=stated,
        holdings=holdings,
        realized_gain=_total(sale.proceeds - sale.lot.cost for each in positions for sale in each.sold_lots),
        book_net_worth=book,
        market_net_worth=book + _total(held.market_value - held.cost for held in holdings.values()),
    )


def _total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, Decimal(0))
