"""The rows of every CAS as one history, in which nothing is repeated and failed orders are gone."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import ZERO

Day = date  # within `Entry`, the field hides the type
NO_PAN = "cas"  # the account of a folio that no statement gives a PAN for
BALANCES = ("OPENING", "CLOSING")
PURCHASES = ("PURCHASE", "PURCHASE_SIP", "SWITCH_IN", "DIVIDEND_REINVEST", "BONUS")
SALES = ("REDEMPTION", "SWITCH_OUT")
_MOVES_OUT = ("GIFT_OUT", "TRANSFER_OUT", "CONSOLIDATION_OUT")
_MOVES_IN = ("GIFT_IN", "TRANSFER_IN", "CONSOLIDATION_IN")
_MERGERS_OUT = ("SWITCH_OUT_MERGER", "CONSOLIDATION_OUT")
_MERGERS_IN = ("SWITCH_IN_MERGER", "CONSOLIDATION_IN")
_REVERSALS = ("REVERSAL", "DIVIDEND_REVERSAL")
_DAYS_IN_TRANSIT = 7


@dataclass(eq=False)
class Entry:
    account: str
    folio: str
    isin: str | None
    scheme: str
    type: str
    date: date
    units: Decimal
    amount: Decimal | None
    nav: Decimal | None
    balance: Decimal
    gift_folio: str | None
    artifact_id: str
    source_row: int
    is_worded: bool  # whether its type comes from its description, and not from the parser
    stamp_duty: Decimal = ZERO
    undone_on: Day | None = None  # set on a failed order, and on the reversal that cancels it

    @property
    def holding(self) -> tuple[str, str, str]:
        return self.account, self.folio, self.isin or self.scheme


def with_accounts(r_cas: pl.DataFrame) -> pl.DataFrame:
    """A summary prints no PAN, but a detailed statement of the same folio does."""
    known = pl.col("_account").min().over("folio", pl.coalesce("isin", "scheme"))
    return r_cas.with_columns(account=pl.coalesce("_account", known, pl.lit(NO_PAN)))


def entries(r_cas: pl.DataFrame) -> list[Entry]:
    """Every row of every file, the file that ends latest first."""
    ends = pl.col("_date").max().over("_artifact_id")
    rows = with_accounts(r_cas).sort(ends, "_artifact_id", "_source_row", descending=[True, False, False])
    return [
        Entry(
            *(row["account"], row["folio"], row["isin"], row["scheme"], row["type"], row["_date"]),
            units=Decimal(row["units"] or 0),
            amount=abs(Decimal(row["amount"])) if _is_signed(row) else _number(row["amount"]),
            nav=_number(row["nav"]),
            balance=Decimal(row["balance"]),
            gift_folio=row["gift_folio"],
            artifact_id=row["_artifact_id"],
            source_row=row["_source_row"],
            is_worded=row["description"] is not None,
        )
        for row in rows.iter_rows(named=True)
    ]


def history(rows: list[Entry]) -> list[Entry]:
    """The transactions by date, each once."""
    _add_stamp_duty(rows)
    once = sorted(_without_repeats(rows), key=lambda entry: entry.date)
    by_holding = defaultdict(list)
    for entry in once:
        by_holding[entry.holding].append(entry)
    for reversal in (entry for entry in once if entry.type in _REVERSALS):
        failed = [entry for entry in by_holding[reversal.holding] if _could_undo(reversal, entry)]
        if failed:
            failed[-1].undone_on = reversal.undone_on = reversal.date
    return once


def _could_undo(reversal: Entry, entry: Entry) -> bool:
    if entry.undone_on or entry.date > reversal.date or entry.type in _REVERSALS:
        return False
    if reversal.type == "DIVIDEND_REVERSAL":
        return entry.type == "DIVIDEND_PAYOUT" and entry.amount == reversal.amount
    return entry.units == -reversal.units


def _number(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def _is_signed(row: dict[str, str | None]) -> bool:
    """Money is printed as negative when units leave, and when a dividend is swept away or taken back."""
    is_dividend = row["description"] is not None and row["type"] in ("DIVIDEND_PAYOUT", "DIVIDEND_REVERSAL")
    return row["amount"] is not None and (is_dividend or Decimal(row["units"] or 0) < 0)


def _add_stamp_duty(rows: list[Entry]) -> None:
    """A day's duties follow its purchases, in the same order. A refunded duty goes with its failed order."""
    bought = defaultdict(list)
    for entry in rows:
        if entry.type in PURCHASES:
            bought[entry.artifact_id, entry.holding, entry.date].append(entry)
    for duty in rows:
        day = bought[duty.artifact_id, duty.holding, duty.date]
        if duty.type == "STAMP_DUTY_TAX" and duty.amount and duty.amount > 0 and day:
            next((entry for entry in day if not entry.stamp_duty), day[-1]).stamp_duty += duty.amount


def _without_repeats(rows: list[Entry]) -> Iterator[Entry]:
    """Two equal SIPs are the first and the second in every file that has them, and stay two.

    Two files may give one row two types, if an earlier version stored one of them. The worded row then counts.
    """
    counts: Counter[object] = Counter()
    seen = set()
    for entry in sorted(rows, key=lambda entry: not entry.is_worded):
        identity = (entry.holding, entry.date, entry.units or entry.type, entry.amount)
        counts[entry.artifact_id, identity] += 1
        key = (identity, counts[entry.artifact_id, identity])
        if entry.type not in BALANCES and key not in seen:
            seen.add(key)
            yield entry


def paired(rows: list[Entry]) -> dict[Entry, Entry]:
    """The row that each gift, transfer or merger arrives as, if a statement shows it."""
    waiting = [entry for entry in rows if entry.type in (*_MOVES_IN, *_MERGERS_IN)]
    leaving = [entry for entry in rows if entry.type in (*_MOVES_OUT, *_MERGERS_OUT)]
    pairs: dict[Entry, Entry] = {}
    for arrives_as in (_moves_as, _merges_as):  # a consolidation may be of folios or of schemes
        for out in leaving:
            near = (entry for entry in waiting if abs((entry.date - out.date).days) <= _DAYS_IN_TRANSIT)
            if out not in pairs and (found := [entry for entry in near if arrives_as(out, entry)]):
                pairs[out] = min(found, key=lambda entry: (_gap(out, entry), entry.folio != out.folio))
                waiting.remove(pairs[out])
    return pairs


def _gap(out: Entry, into: Entry) -> float:
    return float(abs((out.amount or ZERO) - (into.amount or ZERO)))


def _moves_as(out: Entry, into: Entry) -> bool:
    is_named = out.gift_folio in (None, into.folio.split("/")[0])
    is_same = out.holding[2] == into.holding[2] and out.units == -into.units
    return out.type in _MOVES_OUT and into.type in _MOVES_IN and is_named and is_same


def _merges_as(out: Entry, into: Entry) -> bool:
    """Only their amounts tie the two sides of a consolidation of schemes."""
    if out.type not in _MERGERS_OUT or into.type not in _MERGERS_IN or out.account != into.account:
        return False
    is_tied = out.type == "SWITCH_OUT_MERGER" or (bool(out.amount) and out.holding[2] != into.holding[2])
    return is_tied and _gap(out, into) <= max(1, float(out.amount or 0) / 100)
