"""Adds a second person to the demo's household: her statements, two hand-kept lines, and the settings."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

from pfetl_assets.demo import banking, ledger
from pfetl_assets.demo.layouts.files import Period, csv_file
from pfetl_assets.demo.layouts.statements import Line, bank_statement, card_statement, total
from pfetl_assets.demo.timeline import Timeline

PARTNER = "tara"
BANK = f"HDFC {banking.ACCOUNT_NUMBER[-4:]}"
CARD = f"Sample card {banking.CARD_NUMBER}"
LOAN = f"Personal loan {banking.LOAN_NUMBER[-4:]}"
SETTINGS = f"""\
# The demo's household. Every name is invented.

[people]
self = {json.dumps([ledger.BANK, ledger.WALLET, ledger.CARD])}
{PARTNER} = {json.dumps([BANK, CARD, LOAN])}
"""


@dataclass(frozen=True)
class PartnerTruth:
    """Her balances on the last day, worked out from the simulation. Debts are negative."""

    bank: Decimal
    card: Decimal
    deposit: Decimal  # principal only
    loan: Decimal


def write_partner(inbox: Path, *, until: date, months: int = 48, seed: int = 1) -> PartnerTruth:
    """The same arguments give the same bytes."""
    if months < 24:
        raise ValueError(f"months must be 24 or more, not {months}")
    timeline = Timeline(until, months)
    money = banking.simulate_banking(timeline, seed)
    folder = inbox / PARTNER
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in _files(money, timeline):
        (folder / name).write_bytes(content)
    return PartnerTruth(
        bank=banking.BANK_OPENING + total(money.bank),
        card=banking.CARD_OPENING + total(money.card),
        deposit=banking.OPEN_PRINCIPAL,
        loan=-money.owed,
    )


def _files(money: banking.Banking, timeline: Timeline) -> Iterator[tuple[str, bytes]]:
    years = [(max(first, timeline.start), last) for first, last in timeline.financial_years]
    months = zip(timeline.months, timeline.statement_days, strict=True)
    yield from _statements(
        "bank", bank_statement, banking.ACCOUNT_NUMBER, money.bank, years, banking.BANK_OPENING
    )
    yield from _statements(
        "card", card_statement, banking.CARD_NUMBER, money.card, months, banking.CARD_OPENING
    )
    loan = (money.loan_day, LOAN, banking.LOAN_AMOUNT, "loan", banking.LOAN_RATE)
    yield "balances.csv", csv_file([("date", "account", "balance", "kind", "rate"), loan])
    mended = (money.repair.day, money.repair.amount, "Housing / Repairs", "Ravi Example", "Kitchen plumbing")
    yield "corrections.csv", csv_file([("date", "amount", "category", "payee", "note"), mended])


def _statements(
    stem: str,
    write: Callable[[Sequence[Line], str, str, Period, Decimal], bytes],
    number: str,
    lines: Sequence[Line],
    periods: Iterable[Period],
    opening: Decimal,
) -> Iterator[tuple[str, bytes]]:
    for first, last in periods:
        within = [line for line in lines if first <= line.day <= last]
        yield f"{stem}_{first:%Y-%m}.csv", write(within, banking.HOLDER, number, (first, last), opening)
        opening += total(within)
