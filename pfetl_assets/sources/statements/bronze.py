"""The chosen reading as Bronze rows. Only the last four digits of an account's number are kept."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal

import polars as pl

from pfetl_assets.privacy import masked
from pfetl_assets.sources.model import AccountName, Reading, Versioning
from pfetl_assets.sources.redaction import account_name, is_private, masked_column
from pfetl_assets.sources.statements.entries import Entry
from pfetl_assets.sources.statements.figures import figure_of, is_blank
from pfetl_assets.sources.statements.holders import holder_keys
from pfetl_assets.sources.statements.readings import Candidate, Statement
from pfetl_assets.sources.tabular.layout import EventColumns
from pfetl_assets.sources.tabular.names import key, unused_name
from pfetl_assets.wording import PAGE, plain

TABLE = "bank_statements_raw"
_TYPED = ("date", "debit", "credit", "amount", "balance")


def reading_of(chosen: Candidate) -> Reading:
    statement, proof = chosen.statement, chosen.proof
    kind, mapping = statement.kind or "bank", statement.table.mapping
    told = statement.title.account(kind, mapping[0] if mapping else None)
    account = AccountName(statement.options.account) if statement.options.account else told
    # The title's period is widened to hold every row.
    days = [*(statement.period or ()), *(entry.day for entry in chosen.entries if entry.day)]
    has_balances = statement.columns.balance is not None
    return Reading(
        f"{kind}_statement",
        Versioning.EXPORT,
        {TABLE: _frame(chosen, kind, bank=re.sub(r" \d{4}$", "", told.name))},
        account_name(account.name),
        period=(min(days), max(days)) if days else None,
        latest=max(days, default=None),
        opening_balance=proof.opening,
        closing_balance=proof.closing,
        holders=holder_keys(statement.title.above, is_card=kind == "card"),
        basis=account.basis,
        proof=_how(chosen),
        events={
            TABLE: EventColumns(
                subject=("narration",),
                size="amount",
                balance="balance" if has_balances else None,
                is_worded=True,
            )
        },
    )


def _how(chosen: Candidate) -> str:
    if words := chosen.proof.words:
        return f"Proved by {words}."
    by = "the columns in the settings" if chosen.statement.table.mapping else "its headings"
    return f"Read by {by}. It has no balances or totals to prove it by."


def _frame(chosen: Candidate, kind: str, bank: str) -> pl.DataFrame:
    statement, entries = chosen.statement, chosen.entries
    columns, grid = statement.columns, statement.table.grid
    typed = {name: _cells(entries, getattr(columns, name)) for name in _TYPED}
    unread = (
        next((cell for cell in cells if cell and not figure_of(cell, statement.mark)), None)
        for cells in zip(typed["debit"], typed["credit"], typed["amount"], strict=True)
    )
    # A cell that cannot be read stays as it was typed, for the gate to quarantine.
    read = {
        "date": _or_typed((entry.day for entry in entries), typed["date"]),
        **{
            name: _or_typed(_values(typed[name], statement.mark), typed[name]) for name in ("debit", "credit")
        },
        "amount": _or_typed((entry.amount for entry in entries), unread),
        "balance": _or_typed((entry.balance for entry in entries), typed["balance"]),
    }
    narrations = [statement.narration(entry.cells) or None for entry in entries]
    # Banks write a dash or zeros for no reference, which would tie unrelated rows together.
    references = [cell if cell and cell.strip("-0 ") else None for cell in _cells(entries, columns.reference)]
    texts = {
        "narration": narrations,
        "reference": references,
        "direction": _cells(entries, columns.direction),
    }
    internal = statement.title.institution and statement.title.institution.internal
    turns = {entry.index: turn for turn, entry in enumerate(chosen.proof.entries)}
    rows = grid.rows.gather([entry.index for entry in entries])
    return pl.DataFrame(
        {name: pl.Series(cells, dtype=pl.String) for name, cells in read.items()}
        | {
            name: masked_column(pl.Series(cells, dtype=pl.String))
            for name, cells in (texts | _others(statement, entries)).items()
        }
        | {
            "_turn": pl.Series([turns.get(entry.index) for entry in entries], dtype=pl.Int64),
            "_source_row": rows,
            "_date": pl.Series([entry.day for entry in entries], dtype=pl.Date),
            "_original": pl.Series([_original(typed, read, n) for n in range(len(entries))], dtype=pl.String),
        }
    ).with_columns(
        pl.when(
            ~pl.col("narration").str.contains(f"(?i){internal}").fill_null(False) if internal else True
        ).then("_turn"),
        bank=pl.lit(bank),
        kind=pl.lit(kind),
        _sheet=pl.format("page {}", pl.col("_source_row") // PAGE)
        if grid.is_paged
        else pl.lit(grid.sheet, pl.String),
    )


def _cells(entries: list[Entry], place: int | None) -> list[str | None]:
    return [
        None if place is None or is_blank(entry.cells[place]) else entry.cells[place] for entry in entries
    ]


def _values(cells: list[str | None], mark: str) -> Iterable[Decimal | None]:
    return (figure.value if cell and (figure := figure_of(cell, mark)) else None for cell in cells)


def _or_typed(values: Iterable[object], typed: Iterable[str | None]) -> list[str | None]:
    pairs = zip(values, typed, strict=True)
    return [cell and masked(cell) if value is None else plain(value or Decimal(0)) for value, cell in pairs]


def _original(
    typed: dict[str, list[str | None]], read: dict[str, list[str | None]], number: int
) -> str | None:
    changed = {
        name: masked(cell)
        for name, cells in typed.items()
        if (cell := cells[number]) and cell != read[name][number]
    }
    return json.dumps(changed, ensure_ascii=False) if changed else None


def _others(statement: Statement, entries: list[Entry]) -> dict[str, list[str | None]]:
    """The columns that are not used, unless they are private or number an account."""
    columns, found = statement.columns, dict[str, list[str | None]]()
    used = {columns.date, columns.narration, columns.reference, columns.direction, *columns.money}
    for place, heading in enumerate(statement.table.headings):
        is_numbering = re.search("(account|ac|card)(no|number)", key(heading or ""))
        if heading and place not in used and not is_private(heading) and not is_numbering:
            taken = [*_TYPED, "narration", "reference", "direction", "bank", "kind", *found]
            found[unused_name(masked(heading), place, taken)] = _cells(entries, place)
    return found
