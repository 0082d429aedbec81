"""Keeps the one reading of a statement that holds, or says why there is none."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.model import Reading, Rejected, Unrecognised
from pfetl_assets.sources.statements.bronze import reading_of
from pfetl_assets.sources.statements.columns import meanings
from pfetl_assets.sources.statements.entries import refuse_unknown_markers
from pfetl_assets.sources.statements.readings import Candidate, Statement, on_sample
from pfetl_assets.sources.statements.table import Table, headed_table, mapped_table, unheaded_table
from pfetl_assets.sources.tabular.grid import Grid
from pfetl_assets.sources.tabular.ragged import check_widths
from pfetl_assets.sources.tabular.text import HEADER_WITHIN
from pfetl_assets.wording import counted

_AGAIN = "Rows may be missing or changed: download it again."
_FEWEST_STEPS = 3  # that prove a column whose heading says nothing


def read_mapped(grids: Sequence[Grid], name: str, options: FileSettings) -> Reading | None:
    """By the columns that the settings give. None if no sheet has them."""
    tables = [table for grid in grids if (table := mapped_table(grid, options.banks))]
    return _read(tables, grids, name, options) if tables else None


def read_statement(grids: Sequence[Grid], name: str, options: FileSettings) -> Reading | None:
    """None if no sheet is a statement. Raises `Rejected` or `Unrecognised` if one is, and cannot be read."""
    if tables := [table for grid in grids if (table := headed_table(grid))]:
        return _read(tables, grids, name, options)
    try:
        tables = [table for grid in grids if (table := unheaded_table(grid))]
        return _read(tables, grids, name, options) if tables else None
    except (Rejected, Unrecognised):
        return None  # nothing said that it was one


def _read(tables: list[Table], grids: Sequence[Grid], name: str, options: FileSettings) -> Reading:
    table, *others = [table for table in tables if table.sample] or tables[:1]
    if others:
        raise Rejected("More than one of its sheets is a table to read. Save each as its own file.")
    if table.grid.fault:
        raise Rejected(table.grid.fault)
    beside = [
        row
        for grid in grids
        if grid.sheet != table.grid.sheet
        for row in grid.cells.head(HEADER_WITHIN).rows()
    ]
    statements = [Statement(table, columns, beside, name, options) for columns in meanings(table)]
    if not statements:
        raise Unrecognised(
            f"The header in {table.place()} is like a statement's, but no column holds its amounts."
        )
    first, warnings = statements[0], list[str]()
    if any(table.headings):
        ends_filled = first.columns.money[-1] == max(n for n, cell in enumerate(table.headings) if cell)
        check_widths(table.grid, table.start - 1, list(first.body.entries), warnings, ends_filled=ends_filled)
    chosen = _chosen([each for each in statements if not each.columns.is_guessed or _may_hold(each)], first)
    refuse_unknown_markers(chosen.statement.body, chosen.statement.columns, table.grid)
    return _judged(chosen)


def _may_hold(statement: Statement) -> bool:
    """There may be dozens of guesses, so each is first tried on a few rows."""
    needed = 1 if statement.table.is_headed else _FEWEST_STEPS
    try:
        proofs = [reading.proof for reading in on_sample(statement).readings()]
    except Rejected:
        return False
    return any(
        proof.is_proved
        and (proof.steps - len(proof.breaks) >= needed or (proof.held and statement.table.is_headed))
        for proof in proofs
    )


def _chosen(statements: list[Statement], first: Statement) -> Candidate:
    readings = _distinct([reading for statement in statements for reading in statement.readings()])
    if proved := [reading for reading in readings if reading.proof.is_proved]:
        best = min(map(_doubt, proved))
        readings = [reading for reading in proved if _doubt(reading) == best]
    else:
        named = [reading for reading in readings if not reading.statement.columns.is_guessed]
        readings = [reading for reading in named if not reading.proof.is_refuted] or [
            *sorted(named, key=lambda reading: (_doubt(reading), not reading.is_plausible))[:1]
        ]
    if len(readings) > 1:
        doubt = (
            "which column is the amount" if len({each.statement.columns for each in readings}) > 1 else None
        )
        readings = [reading for reading in readings if reading.is_plausible]
        if len(readings) != 1:
            raise _ambiguous(first, doubt or "whether a positive amount is money in or out")
    if not readings:
        raise _ambiguous(first, "which columns are the debits and the credits")
    if readings[0].statement.kind is None and readings[0].entries:
        raise _ambiguous(readings[0].statement, "whether it is a bank's or a card's")
    return readings[0]


def _distinct(readings: list[Candidate]) -> list[Candidate]:
    """Two meanings that give the same figures are one reading."""
    found: dict[tuple[object, ...], Candidate] = {}
    for reading in readings:
        found.setdefault(tuple((entry.amount, entry.balance) for entry in reading.entries), reading)
    return list(found.values())


def _doubt(reading: Candidate) -> tuple[int, int, int]:
    proof = reading.proof
    return len(proof.breaks) - proof.steps, len(proof.failures), -len(proof.held)


def _judged(chosen: Candidate) -> Reading:
    """A few broken balances are lost rows, which the books show. Nobody edits a PDF, so there they are a misreading."""
    proof, grid = chosen.proof, chosen.statement.table.grid
    if proof.is_broken or (proof.breaks and (grid.is_paged or not (proof.is_proved or _is_vouched(chosen)))):
        cause = (
            "A page may be missing or changed"
            if proof.is_proved
            else "Debits and credits may be swapped or figures changed"
        )
        raise Rejected(
            f"The balance does not follow from the amounts in {len(proof.breaks)} of "
            f"{counted(proof.steps + 1, 'row')}, first in {grid.place(proof.breaks[0].index)}. {cause}. "
            "Download it again, or give its columns under [banks.layouts]."
        )
    if proof.failures:
        raise Rejected(f"{proof.failures[0]} {_AGAIN}")
    reading = reading_of(chosen)
    if not proof.breaks:
        return reading
    warning = (
        f"The balance in {grid.place(proof.breaks[0].index)} does not follow from the one before. {_AGAIN}"
    )
    return replace(reading, is_partial=True, warnings=(warning,))


def _is_vouched(reading: Candidate) -> bool:
    """Too few rows to prove anything, under headings that leave no doubt."""
    columns = reading.statement.columns
    return bool(reading.statement.table.mapping) or (columns.amount is None and not columns.is_guessed)


def _ambiguous(statement: Statement, what: str) -> Unrecognised:
    columns, table = statement.columns, statement.table
    roles = ("date", "narration", "debit", "credit", "amount", "direction", "balance")
    places = {role: place for role in roles if (place := getattr(columns, role)) is not None}
    institution = statement.title.institution
    name = institution.name if institution else "My bank"
    lines = [
        f"[banks.layouts.{name if re.fullmatch(r'[A-Za-z]+', name) else json.dumps(name)}]",
        *(
            f"{role} = {json.dumps(table.headings[place] or 'ITS HEADING', ensure_ascii=False)}"
            for role, place in places.items()
        ),
        f"is_card = {'true' if statement.kind == 'card' else 'false'}   # true for a credit card",
        *(['positive = "debit or credit"   # what a positive amount is'] if "positive" in what else []),
    ]
    return Unrecognised(
        f"It is a statement, but nothing in it says {what}, and it has no balances or totals that would. "
        f"Check these lines against its header in {table.place()}, and add them to pfetl.toml:\n"
        + "\n".join(lines)
    )
