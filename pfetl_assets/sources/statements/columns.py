"""Each thing that a table's columns may mean. Headings narrow it down, and the arithmetic decides."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from pfetl_assets.sources.statements.figures import is_figure
from pfetl_assets.sources.statements.headings import MONEY
from pfetl_assets.sources.statements.table import Table
from pfetl_assets.sources.tabular.names import key

_MOST_UNNAMED = 5  # columns of figures that are tried in every role


@dataclass(frozen=True)
class Columns:
    """Each by its position."""

    date: int
    narration: int | None
    remarks: tuple[int, ...] = ()  # further words, such as a wallet's payee
    reference: int | None = None
    status: int | None = None
    debit: int | None = None
    credit: int | None = None
    amount: int | None = None
    direction: int | None = None
    balance: int | None = None
    balance_side: int | None = None
    is_guessed: bool = False  # whether any column of money has a role that its heading does not give it

    @property
    def moving(self) -> list[int]:
        return [place for place in (self.debit, self.credit, self.amount) if place is not None]

    @property
    def money(self) -> list[int]:
        return self.moving if self.balance is None else [*self.moving, self.balance]


def meanings(table: Table) -> list[Columns]:
    """Those that the headings give come first."""
    if table.mapping:
        places = {name: table.place_of(heading) for name, heading in table.mapping[1].headers.items()}
        return [_with_balance_side(replace(_words(table), remarks=(), status=None, **places), table)]  # type: ignore[arg-type]
    words = _words(table)
    named = {
        role: [place for place in table.having(role) if not _holds_words(table, place)] for role in MONEY
    }
    named["amount"] += [place for place in table.having("either") if table.holds_figures(place)]
    unnamed = [place for place in table.having(None) if table.holds_figures(place)][-_MOST_UNNAMED:]
    balances: list[int | None] = [*named["balance"]] or [None, *unnamed]
    found = [
        replace(columns, balance=balance, is_guessed=columns.is_guessed or balance in unnamed)
        for columns in _amounts(words, named, unnamed, table)
        for balance in balances
        if balance is None or balance not in columns.moving
    ]
    return sorted((_with_balance_side(each, table) for each in found), key=lambda each: each.is_guessed)


def _holds_words(table: Table, place: int) -> bool:
    """One unreadable cell is the gate's to report, so a column of money need only have some digits."""
    cells = table.cells(place)
    return (len(cells) > 1 and not any(map(is_figure, cells))) or table.holds_sides(place)


def _words(table: Table) -> Columns:
    texts = [
        place
        for place in table.having("narration", "remark", None, "direction")
        if place not in table.days and not table.holds_sides(place) and table.cells(place)
    ]
    named = [place for place in texts if table.roles[place] in ("narration", "remark")]
    unnamed = (place for place in texts if not table.holds_figures(place))
    longest = max(unnamed, key=lambda place: sum(map(len, table.cells(place))), default=None)
    narration = next(iter(named or table.having("narration", "remark")), longest)
    return Columns(
        table.days[0],
        narration,
        remarks=tuple(named[1:]),
        reference=next(iter(table.having("reference")), None),
        status=next(iter(table.having("status")), None),
    )


def _amounts(
    words: Columns, named: dict[str, list[int]], unnamed: list[int], table: Table
) -> Iterator[Columns]:
    debits, credits = named["debit"], named["credit"]
    if debits and credits:
        yield from (replace(words, debit=debit, credit=credit) for debit in debits for credit in credits)
        return
    # Where a rupee amount stands beside a foreign one, it is the one that was billed.
    billed = [
        place
        for place in named["amount"]
        if any(word in key(table.headings[place] or "") for word in ("inr", "rs", "bill"))
    ]
    for amount in billed or named["amount"]:
        yield replace(words, amount=amount, direction=_direction(table, amount))
    if not named["amount"]:
        for debit, credit in permutations([*debits, *credits, *unnamed], 2):
            if debit not in credits and credit not in debits:
                yield replace(words, debit=debit, credit=credit, is_guessed=True)
        for amount in unnamed:
            yield replace(words, amount=amount, direction=_direction(table, amount), is_guessed=True)


def _direction(table: Table, amount: int) -> int | None:
    """The column of markers that is nearest to the amount, but not one that follows the balance and is its own."""
    marked = [place for place in range(len(table.headings)) if table.holds_sides(place)]
    if len(marked) > 1:
        marked = [place for place in marked if place - 1 not in table.having("balance")]
    return min(marked, key=lambda place: (abs(place - amount), -place), default=None)


def _with_balance_side(columns: Columns, table: Table) -> Columns:
    following = None if columns.balance is None else columns.balance + 1
    if following in (None, columns.direction, len(table.headings)) or not table.holds_sides(following or 0):
        return columns
    return replace(columns, balance_side=following)
