"""Statements of HDFC, ICICI, SBI and Axis, and of any bank or card whose columns the settings give.

All go into one Bronze table. Only the last four digits of an account's number are kept.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

import polars as pl

from pfetl_assets.settings.banks import BankLayout
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.document import Document, Period, Preamble, span
from pfetl_assets.sources.holders import holder_keys
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.tabular.frames import Habits, frames_of
from pfetl_assets.sources.tabular.grid import Grid, Row, quoted
from pfetl_assets.sources.tabular.headers import Header
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.tabular.statements import statement_section
from pfetl_assets.sources.tabular.summary import StatedBalances, stated_balances
from pfetl_assets.wording import grouped

TABLE = "bank_statements_raw"
_HOLDS = {"date": Cell.DAY, "narration": Cell.TEXT, "reference": Cell.TEXT, "direction": Cell.CODE}
_DAY = r"(\d{1,4}[-/. ]\w{1,9}[-/. ,]+\d{2,4})"
_NUMBER = r"\b(?:account|a/c|card) ?(?:no|number)\b[-.:_ ]*(?:[\dx*]{4}[- ]){0,3}[\dx*]*(\d{4})\b"
_IS_DEBIT = dict.fromkeys(("d", "dr", "db", "debit", "w", "withdrawal", "out"), True)
_IS_DEBIT |= dict.fromkeys(("c", "cr", "credit", "deposit", "in"), False)


@dataclass(frozen=True)
class Bank:
    name: str
    is_card: bool = False
    is_positive_credit: bool = True


def _layout(
    bank: str, headers: Mapping[str, Sequence[str]], optional: Sequence[str] = (), ignored: Sequence[str] = ()
) -> Layout:
    """`headers` has each column's spellings, of which the first names it in messages."""
    aliases = {spelling: name for name, spellings in headers.items() for spelling in spellings}
    return Layout(
        TABLE,
        f"a statement of {bank}",
        required={name: _HOLDS.get(name, Cell.NUMBER) for name in headers if name not in optional},
        optional=dict.fromkeys((*optional, *ignored), Cell.TEXT),
        day="date",
        aliases=aliases,
        titles={name: spellings[0] for name, spellings in headers.items()},
        blanks=("-",),
    )


def _known(
    bank: str, *columns: str, ignored: Sequence[str], optional: Sequence[str] = ("reference",)
) -> tuple[Layout, Bank]:
    names = ("date", "narration", "debit", "credit", "balance", "reference")
    headers = {name: spellings.split("|") for name, spellings in zip(names, columns, strict=True)}
    return _layout(bank, headers, optional, ignored), Bank(bank)


KNOWN = dict(
    [
        _known(
            "HDFC",
            *("Date", "Narration", "Withdrawal Amt.|Debit Amount", "Deposit Amt.|Credit Amount"),
            *("Closing Balance", "Chq./Ref.No.|Chq/Ref Number"),
            ignored=("Value Dt", "Value Dat"),
        ),
        _known(
            "ICICI",
            *("Transaction Date", "Transaction Remarks", "Withdrawal Amount (INR)", "Deposit Amount (INR)"),
            *("Balance (INR)", "Cheque Number"),
            ignored=("S No.", "Value Date"),
        ),
        _known(
            "SBI",
            *("Txn Date|Date", "Description|Details", "Debit", "Credit", "Balance", "Ref No./Cheque No."),
            ignored=("Value Date",),
            optional=(),  # its other headers are any bank's
        ),
        _known("Axis", "Tran Date", "PARTICULARS", "DR", "CR", "BAL", "CHQNO", ignored=("SRL NO", "SOL")),
    ]
)


def layouts(options: FileSettings) -> dict[Layout, Bank]:
    """The user's come first, and so win a tie."""
    return dict(_mapped(name, mapping) for name, mapping in options.banks.items()) | KNOWN


@cache
def _mapped(name: str, mapping: BankLayout) -> tuple[Layout, Bank]:
    positive = mapping.positive or ("debit" if mapping.is_card else "credit")
    layout = _layout(name, {column: [header] for column, header in mapping.headers.items()})
    return layout, Bank(name, mapping.is_card, positive == "credit")


def read_statement(grid: Grid, header: Header, bank: Bank, name: str, options: FileSettings) -> Reading:
    warnings: list[str] = []
    section, footer, margins, is_marked = statement_section(grid, header, warnings)
    (frame,) = frames_of([section], Habits(date_order="dmy"), name, options)
    frame = _without_empty_references(_signed(frame, is_marked, bank))
    _refuse_broken_balances(frame)
    preamble = Preamble([row for row in grid.cells.head(header.index).rows() if any(row)])
    number = preamble.search(_NUMBER)
    document = Document(name, options, preamble, {TABLE: frame}, warnings)
    for column, labels in (("debit", ("Debits", "Total Debits")), ("credit", ("Credits", "Total Credits"))):
        stated = next(filter(None, map(Preamble(footer).below, labels)), None)
        if stated and column in frame.columns:
            filled = replace(document, tables={TABLE: frame.select(pl.col(column).fill_null("0"))})
            filled.checked_total(header.layout, column, stated)
    lines = [_as_line(row, bank) if isinstance(row, dict) else row for row in margins]
    balances = stated_balances(
        [*preamble.rows, (), *filter(any, lines)],
        is_card=bank.is_card,
        decimal_mark=options.decimal_mark or ".",
    )
    warnings += _missed_closing(frame, balances)
    account = document.account(f"{bank.name} {number[1]}" if number else None, bank.name)
    reading = document.history("card_statement" if bank.is_card else "bank_statement", account)
    period = _period(preamble, span(frame["_date"]))
    return replace(
        reading,
        period=period,
        latest=period[1] if period else None,
        opening_balance=balances.opening,
        closing_balance=balances.closing,
        holders=holder_keys(preamble.rows, is_card=bank.is_card),
        events={TABLE: _event(frame)},
    )


def _event(frame: pl.DataFrame) -> EventColumns:
    cells = [name for name in ("amount", "debit", "credit") if name in frame.columns]
    unreadable = (pl.when(_figure(frame, name).is_null()).then(name) for name in cells)
    size = pl.coalesce(*unreadable, _moved(frame).cast(pl.String))
    balance = "balance" if "balance" in frame.columns else None
    return EventColumns(subject=("narration",), size=size, balance=balance, is_worded=True)


def _without_empty_references(frame: pl.DataFrame) -> pl.DataFrame:
    """Banks write a dash or zeros for none, which would tie unrelated rows together."""
    if "reference" not in frame.columns:
        return frame
    return frame.with_columns(reference=pl.when(pl.col("reference").str.contains("[^-0 ]")).then("reference"))


def _as_line(row: Mapping[str, str | None], bank: Bank) -> Row:
    """A balance that is laid out like an entry, as a label and a figure whose side is spelt out."""
    label, amount = row["narration"], row.get("amount")
    if balance := row.get("balance"):
        return label, balance
    if not amount:
        sides = ((row.get("debit"), "Dr"), (row.get("credit"), "Cr"))
        return label, next((f"{cell} {side}" for cell, side in sides if cell and cell.strip("0.-")), "0")
    is_debit = _IS_DEBIT.get((row.get("direction") or "").lower().strip(". "))
    if is_debit is None and bank.is_card and bank.is_positive_credit and amount.startswith("-"):
        is_debit = True
    return label, amount if is_debit is None else f"{amount} {'Dr' if is_debit else 'Cr'}"


def _missed_closing(frame: pl.DataFrame, stated: StatedBalances) -> list[str]:
    """A warning if the rows do not lead from one stated balance to the other."""
    cells = [name for name in ("amount", "debit", "credit") if name in frame.columns]
    is_unread = pl.any_horizontal(
        pl.col(name).is_not_null() & _figure(frame, name).is_null() for name in cells
    )
    if stated.opening is None or stated.closing is None or frame.select(is_unread.any()).item():
        return []  # an unreadable cell is the gate's to report
    moved = frame.select(_moved(frame).sum()).item() if frame.height else Decimal(0)
    if abs(stated.opening + moved - stated.closing) <= 1:
        return []
    return [
        f"The opening balance of {grouped(stated.opening, 2)} and rows of {grouped(moved, 2)} come to "
        f"{grouped(stated.opening + moved, 2)}, but the statement closes at {grouped(stated.closing, 2)}. "
        "Rows may be missing or changed: download it again."
    ]


def _figure(frame: pl.DataFrame, name: str) -> pl.Expr:
    return (pl.col(name) if name in frame.columns else pl.lit(None)).cast(pl.Decimal(28, 6), strict=False)


def _moved(frame: pl.DataFrame) -> pl.Expr:
    credit, debit = (_figure(frame, name).fill_null(Decimal(0)) for name in ("credit", "debit"))
    return pl.coalesce(_figure(frame, "amount"), credit - debit)


def _signed(frame: pl.DataFrame, is_marked: Mapping[str, pl.Series], bank: Bank) -> pl.DataFrame:
    """Makes `amount` and `balance` positive when they are the holder's money, whatever the bank's habit."""
    changes = []
    if "amount" in frame.columns:
        is_wrong = pl.lit(~is_marked["amount"]) & (not bank.is_positive_credit)
        if "direction" in frame.columns:
            is_wrong = (_is_debit(frame) != pl.col("amount").str.starts_with("-")).fill_null(is_wrong)
        changes.append(_negated("amount", is_wrong))
    elif bank not in KNOWN.values():  # some banks write every debit with a minus
        debit = pl.col("debit")
        changes.append(_negated("debit", (debit.str.starts_with("-") | (debit == "0")).all()))
    if "balance" in frame.columns and bank.is_card:
        changes.append(_negated("balance", pl.lit(~is_marked["balance"])))
    return frame.with_columns(
        *changes, bank=pl.lit(bank.name), kind=pl.lit("card" if bank.is_card else "bank")
    )


def _is_debit(frame: pl.DataFrame) -> pl.Expr:
    """By the column of directions; null where that is empty."""
    word = pl.col("direction").str.to_lowercase().str.strip_chars(". ")
    unknown = frame.filter(~word.is_in(list(_IS_DEBIT)))
    if unknown.height:
        raise Rejected(
            f"In row {unknown['_source_row'][0]}, {quoted(unknown['direction'][0])} is neither Dr nor Cr. "
            "Correct it, or the direction column under [banks.layouts]."
        )
    return word.replace_strict(_IS_DEBIT, default=None, return_dtype=pl.Boolean)


def _negated(name: str, when: pl.Expr) -> pl.Expr:
    """A cell that is no number stays as it is, for the gate to report."""
    text = pl.col(name)
    opposite = pl.when(text.str.starts_with("-")).then(text.str.slice(1)).otherwise("-" + text)
    is_number = text.str.contains(r"^-?[\d.]+$") & (text != "0")
    return pl.when(when, is_number).then(opposite).otherwise(text).alias(name)


def _refuse_broken_balances(frame: pl.DataFrame) -> None:
    """A few breaks are lost rows, which Silver reports. Breaks nearly everywhere mean that it is misread."""
    if "balance" not in frame.columns:
        return
    moved = _moved(frame)
    rows = frame.select(
        "_source_row", step=_figure(frame, "balance").diff(), moved=moved, moved_before=moved.shift()
    ).drop_nulls()
    broken = rows.filter(pl.col("step") != pl.col("moved"), pl.col("step") != -pl.col("moved_before"))
    if broken.height >= 2 and broken.height * 2 > rows.height:
        raise Rejected(
            f"The balance does not follow from the amounts in {broken.height} of {rows.height + 1} rows, first in row "
            f"{broken['_source_row'][0]}. Debits and credits may be swapped or figures changed. "
            "Download it again, or correct its columns under [banks.layouts]."
        )


def _period(preamble: Preamble, seen: Period | None) -> Period | None:
    """As stated, widened to hold every row."""
    found = preamble.search(rf"\b(?:from|period)\b\D{{0,12}}{_DAY}\W+(?:to\W+)?{_DAY}")
    days = [read_day(text, "dmy") for text in found.groups()] if found else []
    known = [day for day in (*days, *(seen or ())) if day]
    return (min(known), max(known)) if known else None
