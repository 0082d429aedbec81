"""Every way of reading a table that its headings and markers leave open, each with its proof."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.statements.columns import Columns
from pfetl_assets.sources.statements.days import Period, read_days
from pfetl_assets.sources.statements.entries import Entry, Signs, entries_of, figures_in, marker_of
from pfetl_assets.sources.statements.figures import IN, OUT, conventions_of, figure_of
from pfetl_assets.sources.statements.proof import Proof, proof_of
from pfetl_assets.sources.statements.rows import Body, Cells, body_of
from pfetl_assets.sources.statements.summary import Stated, stated_in
from pfetl_assets.sources.statements.table import Table
from pfetl_assets.sources.statements.title import CARD_PAYMENT, Title
from pfetl_assets.sources.tabular.conventions import Question, settle
from pfetl_assets.sources.tabular.dates import ORDERS
from pfetl_assets.sources.tabular.grid import Row

_SAMPLE = 300  # entries whose words and spelling stand for all


@dataclass(frozen=True)
class Statement:
    """A table under one meaning of its columns."""

    table: Table
    columns: Columns
    beside: Sequence[Row]  # the rows of the workbook's other sheets
    file: str
    options: FileSettings

    @cached_property
    def body(self) -> Body:
        return body_of(self.table, self.columns)

    def narration(self, cells: Cells) -> str:
        places = (self.columns.narration, *self.columns.remarks)
        return " ".join(
            dict.fromkeys(cell for place in places if place is not None and (cell := cells[place]))
        )

    @cached_property
    def title(self) -> Title:
        table, body = self.table, self.body
        above = [row for row in table.rows[: table.start] if any(row) and row != table.headings]
        narrations = [self.narration(cells) for cells in list(body.entries.values())[:_SAMPLE]]
        below = [*body.before, *body.between, *body.after]
        return Title([*above, *self.beside], below, table.headings, narrations, self.file)

    @cached_property
    def kind(self) -> str | None:
        told = self.title.kind(has_balances=self.columns.balance is not None)
        if mapping := self.table.mapping:
            return "card" if mapping[1].is_card else mapping[1].kind or "bank"
        return told

    def _question(self, setting: str, choices: tuple[str, ...], places: Sequence[int]) -> Question:
        def locate(text: str) -> str:
            rows = self.body.entries.items()
            return next(
                self.table.grid.place(n) for n, cells in rows if any(cells[p] == text for p in places)
            )

        return Question(setting, choices, choices[0], self.file, locate)

    @cached_property
    def mark(self) -> str:
        """The decimal mark."""
        rows = self.body.entries.values()
        written = {cell for cells in rows for place in self.columns.money if (cell := cells[place])}
        telling = sorted(cell for cell in written if "," in cell)[:_SAMPLE]
        telling += sorted(cell for cell in written if "." in cell)[:2] if telling else []
        question = self._question("decimal_mark", (".", ","), self.columns.money)
        return self.options.decimal_mark or settle({cell: conventions_of(cell) for cell in telling}, question)

    @cached_property
    def days(self) -> tuple[dict[str, date], str]:
        return read_days(
            [cell for cells in self.body.entries.values() if (cell := cells[self.columns.date])],
            self._question("date_order", ORDERS, [self.columns.date]),
            self._period,
            setting=self.options.date_order,
            is_indian=bool(self.table.mapping or self.title.signed_by),
        )

    def _period(self, order: str) -> Period | None:
        return self.title.billing_period(order) if self.kind == "card" else self.title.period(order)

    @property
    def period(self) -> Period | None:
        """As stated. A spreadsheet that turns the rows' dates round leaves the title's as they were."""
        return self._period(self.days[1]) or self._period("dmy")

    @cached_property
    def stated(self) -> Stated:
        """Balances that are carried from page to page, between the entries, are not the statement's own."""
        body = self.body
        rows = [*self.title.above, (), *body.before, (), *body.after]
        rows += [(), *body.between] if self.kind == "card" else []
        stated = stated_in(rows, is_card=self.kind == "card", mark=self.mark)
        for totals, place in ((stated.debits, self.columns.debit), (stated.credits, self.columns.credit)):
            figures = [figure_of(row[place] or "", self.mark) for row in body.totals if place is not None]
            if values := [abs(figure.value) for figure in figures if figure]:
                totals += [values[-1], sum(values[1:], values[0])]  # the last, or those of all the pages
        return stated

    def readings(self) -> Iterator["Candidate"]:
        for signs in self._signs():
            entries = entries_of(self.body, self.columns, signs, self.days[0], self.mark)
            yield Candidate(self, signs, entries, proof_of(entries, self.stated, is_card=self.kind == "card"))

    def _signs(self) -> list[Signs]:
        balances = [OUT, IN] if self.kind == "card" and self.columns.balance is not None else [IN]
        if mapping := self.table.mapping:
            positive = mapping[1].positive or ("debit" if mapping[1].is_card else "credit")
            return [Signs(OUT if positive == "debit" else IN, balance) for balance in balances]
        figures = figures_in(self.body, self.columns.amount, self.mark)
        markers = {marker_of(cells, figure, self.columns.direction) for cells, figure in figures}
        # If only one side is ever marked, the unmarked are of the other.
        unmarked = [side for side in (IN, OUT) if side not in markers] or [IN, OUT]
        return [
            Signs(amount, balance)
            for amount in (unmarked if None in markers else [IN])
            for balance in balances
        ]


@dataclass(frozen=True)
class Candidate:
    statement: Statement
    signs: Signs
    entries: list[Entry]
    proof: Proof

    @cached_property
    def is_plausible(self) -> bool:
        """For signs that the arithmetic cannot tell apart: a card is mostly spent on, and its bills are paid."""
        statement, moved = self.statement, [entry for entry in self.proof.entries if entry.amount]
        if statement.kind != "card":
            figures = [
                figure for _, figure in figures_in(statement.body, statement.columns.amount, statement.mark)
            ]
            if any(figure.value < 0 for figure in figures):
                return self.signs.amount == IN
            return any(figure.has_plus for figure in figures) and all(
                figure.has_plus for figure in figures
            ) == (self.signs.amount == IN)
        paid = [entry.amount or 0 for entry in moved if CARD_PAYMENT.search(statement.narration(entry.cells))]
        spent = sum((entry.amount or 0) < 0 for entry in moved)
        is_owed = sum((entry.balance or 0) < 0 for entry in moved) >= sum(
            (entry.balance or 0) > 0 for entry in moved
        )
        return is_owed and (all(amount > 0 for amount in paid) if paid else 3 * spent >= 2 * len(moved))


def on_sample(statement: Statement) -> Statement:
    table = statement.table
    return replace(statement, table=replace(table, rows=table.rows[: table.start + _SAMPLE]))
