"""The hand-kept corrections file. A line finds one entry by its day and amount, and says what it was."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import ZERO, to_paisa
from pfetl_assets.finance.books.chart import Chart
from pfetl_assets.finance.books.model import (
    Account,
    Booking,
    Bookings,
    Reason,
    Row,
    category,
    category_path,
    entry_id,
)
from pfetl_assets.finance.dates import not_after
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import name_key
from pfetl_assets.settings.model import SELF
from pfetl_assets.sources.common import PROVENANCE, numbered
from pfetl_assets.text import ESCAPED_FORMULA

CORRECTABLE = ("income", "expense", "unmatched")  # of the kinds that a ledger gives its rows
_TEXTS = ("account", "category", "transfer_to", "payee", "person", "note")


class Correction(NamedTuple):
    date: date
    amount: Decimal
    is_signed: bool
    account: str | None
    contains: str | None
    nth: int | None
    category: str | None
    transfer_to: str | None
    part: Decimal | None
    payee: str | None
    person: str | None
    note: str | None
    line_id: str
    replaces: str | None
    file: str
    artifact_id: str
    source_row: int

    @property
    def target(self) -> str | None:
        return self.category or self.transfer_to


class Placed(NamedTuple):
    lines: dict[Row, list[Correction]]
    lost: dict[Correction, list[Row]]  # those that find no entry, or several
    at_odds: dict[Row, list[Correction]]  # those that contradict each other, or come to more than the entry


def correction_lines(r_manual_corrections: pl.DataFrame, settings: Settings, as_of: date) -> pl.DataFrame:
    """Text for the gate. A line that two files share counts once. The report's lines come last, so their names win."""
    people = {name_key(name): name for name in (SELF, *settings.people)}
    r_manual_corrections = r_manual_corrections.with_columns(
        pl.col(_TEXTS).str.replace(ESCAPED_FORMULA, "$1")
    )
    typed = set(r_manual_corrections["person"].drop_nulls())
    said = [name for name in Correction._fields if name in r_manual_corrections.columns]
    has_plus = pl.col("_original").str.contains(r'"amount": *"[^"\d]*\+').fill_null(False)
    return r_manual_corrections.sort(
        "_date", pl.col("line_id").is_not_null(), "_file", *PROVENANCE
    ).with_columns(
        pl.col("person").replace({name: people.get(name_key(name), name) for name in typed}),
        is_signed=has_plus | pl.col("amount").str.starts_with("-").fill_null(False),
        is_listed=pl.col("person")
        .is_in([name for name in typed if name_key(name) in people])
        .fill_null(True),
        key=numbered(*said),
        line_id=pl.coalesce(
            "line_id", numbered(*said).map_elements(lambda key: f"h{entry_id(key)}", pl.String)
        ),
        in_scope=not_after(pl.col("_date"), as_of),
    )


def corrections_of(w_corrections: pl.DataFrame) -> list[Correction]:
    named = w_corrections.rename(
        {"_file": "file", "_artifact_id": "artifact_id", "_source_row": "source_row"}
    )
    return [Correction(*line) for line in named.select(Correction._fields).iter_rows()]


def place(lines: list[Correction], rows: Iterable[Row], other_names: dict[str, str]) -> Placed:
    """`other_names` has the bank's name for each account that goes by the ledger's."""
    days = {line.date for line in lines}
    on_offer = defaultdict(list)
    for row in rows:
        if row.date in days and row.kind in (None, *CORRECTABLE):
            on_offer[row.date, row.size].append(row)
    found, lost = defaultdict(list), {}
    for line in lines:
        fitting = [row for row in on_offer[line.date, abs(line.amount)] if _fits(line, row, other_names)]
        fitting = [row for row in fitting if row.account.name == line.account] or fitting
        chosen = fitting[line.nth - 1 : line.nth] if line.nth else fitting
        if len(chosen) == 1:
            found[chosen[0]].append(line)
        else:
            lost[line] = fitting
    standing = {row: _standing(own) for row, own in found.items()}
    at_odds = {row: own for row, own in standing.items() if _are_at_odds(own, row)}
    return Placed({row: own for row, own in standing.items() if own and row not in at_odds}, lost, at_odds)


def _standing(lines: list[Correction]) -> list[Correction]:
    """A line that is replaced gives up its part and target. What it said of the whole entry's names still holds."""
    gone = {id_ for line in lines for id_ in (line.replaces or "").split()}
    names = [
        line._replace(category=None, transfer_to=None)
        for line in lines
        if line.line_id in gone and not line.part
    ]
    return [*names, *(line for line in lines if line.line_id not in gone)]


def _fits(line: Correction, row: Row, other_names: dict[str, str]) -> bool:
    names = f"{row.account.name}\n{other_names.get(row.account.name, '')}"
    texts = f"{row.narration or ''} {row.note or ''} {row.payee or ''}"
    return (
        (not line.is_signed or (line.amount > 0) == (row.amount > 0))
        and name_key(line.account or "") in name_key(names)
        and name_key(line.contains or "") in name_key(texts)
    )


def _are_at_odds(lines: list[Correction], row: Row) -> bool:
    whole = {name_key(line.target) for line in lines if line.part is None and line.target}
    return len(whole) > 1 or sum(abs(line.part or ZERO) for line in lines) > row.size


def corrected(rows: list[Row], lines: list[Correction], chart: Chart) -> tuple[list[Row], Bookings]:
    """The rows, renamed and split into their parts, and a booking for each part that a line gives a target."""
    other_names = {account.name: statements.name for account, statements in chart.statements.items()}
    placed = place(lines, rows, other_names).lines
    spent_on = {
        line.category for row, own in placed.items() if row.amount < 0 for line in own if line.category
    }
    spent_on |= {
        rule.category for rule in chart.settings.banks.rules if rule.category and rule.kind == "expense"
    }
    spending = {name_key(name) for path in spent_on for name in (path, category_path(path)[0])}
    result: list[Row] = []
    bookings: Bookings = {}
    for row in rows:
        for part, line in _parts(row, placed[row]) if row in placed else [(row, None)]:
            result.append(part)
            if line and line.target:
                target = (
                    _category(line.category, part, chart, spending)
                    if line.category
                    else chart.named(line.target, part)
                )
                bookings[part] = Booking(
                    target, Reason("correction", f"Row {line.source_row} of {line.file} says so.")
                )
    return result, bookings


def _parts(row: Row, lines: list[Correction]) -> Iterator[tuple[Row, Correction | None]]:
    """What the lines with a `part` leave over goes by the line without one, or as it would have gone."""
    whole = [line for line in lines if line.part is None]
    rest = _renamed(row, whole)
    for line in lines:
        if line.part:
            local = abs(line.part).copy_sign(row.amount)
            amount = rest.amount if abs(local) == rest.size else to_paisa(row.amount * abs(local) / row.size)
            yield _renamed(replace(rest, amount=amount, amount_local=local), [line]), line
            rest = replace(
                rest, amount=rest.amount - amount, amount_local=(rest.amount_local or ZERO) - local
            )
    if rest.size:
        yield rest, next((line for line in whole if line.target), None)


def _renamed(row: Row, lines: list[Correction]) -> Row:
    for line in lines:
        row = replace(
            row, payee=line.payee or row.payee, person=line.person or row.person, note=line.note or row.note
        )
    return row


def _category(path: str, row: Row, chart: Chart, spending: set[str]) -> Account:
    """A category that is known on one side only keeps that side, so an expense's on a credit lowers spending."""
    path, known = (
        re.sub(r"(?i)^(income|expense): ", "", path),
        chart.categories["income"] | chart.categories["expense"],
    )
    top, own = category_path(path)
    path = known.get(name_key(path)) or f"{known.get(name_key(top), top)} / {own}"
    for name in (name_key(path), name_key(top)):
        is_income = name in chart.categories["income"]
        is_expense = name in chart.categories["expense"] or (name in spending and not is_income)
        if is_income != is_expense:
            return category("income" if is_income else "expense", path)
    return category("income" if row.amount > 0 and row.account.kind != "card" else "expense", path)
