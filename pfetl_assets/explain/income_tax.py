"""Trails for the computation: from each line, through the lines and items that it is made of, to their rows."""

from pfetl_assets.explain import tax
from pfetl_assets.explain.evidence import Evidence, Row, Step, cells_of
from pfetl_assets.explain.postings import CASH_SOURCES
from pfetl_assets.finance.tax.income.items import BOOKS
from pfetl_assets.finance.tax.income.sheet import FROM_ITEMS, LINES, notes_of

_OWN = "person = ? AND fy = ?"
_BOOKED = (
    *CASH_SOURCES,
    "silver.f_Investment_Dividends",
    "silver.f_Broker_Cash",
    "silver.f_Derivative_Trades",
    "silver.f_Retirement_Entries",
)
_FROM_TABLES = {"interest_234c": "Tax_Advance_Instalments", "foreign_tax_credit": "Tax_Foreign_Dividends"}


def computation(data: Evidence, row: Row) -> Step:
    title = f"Payable by {row['person']} for {row['fy']} under the {row['regime']} regime: {data.money(row['payable'])}"
    return Step(title, _behind(data, row, "payable", set()))


def figure(data: Evidence, row: Row, column: str) -> list[Step] | None:
    return _behind(data, row, column, set()) if column in LINES else []


def _behind(data: Evidence, row: Row, column: str, shown: set[str]) -> list[Step]:
    """A line that has been traced once is after that only named."""
    if column in shown:
        return []
    shown.add(column)
    line, key = LINES[column], (row["person"], row["fy"])
    steps = [Step(f"{kind.capitalize()}: {text}") for kind, about, text in notes_of(row) if about == column]
    if line in FROM_ITEMS:
        return steps + items(
            data, data.rows(f"FROM f_Tax_Items WHERE {_OWN} AND item IN ?", *key, list(line.made_of))
        )
    if column == "capital_gains":
        return [*steps, tax.tax_year(data, row)]
    if column in _FROM_TABLES:
        return steps + [
            cells_of(each) for each in data.rows(f"FROM {_FROM_TABLES[column]} WHERE {_OWN}", *key)
        ]
    for part in line.made_of:
        may_hide_a_loss = part in ("house_property", "business")
        under = _behind(data, row, part, shown) if row[part] or may_hide_a_loss else []
        if row[part] or under:
            steps.append(Step(f"{LINES[part].label.strip()}: {data.money(row[part])}", under))
    return steps


def items(data: Evidence, rows: list[Row]) -> list[Step]:
    booked = iter(data.sources(_BOOKED, [row for row in rows if row["source"] == BOOKS]))
    stated = iter(data.sources(["silver.f_Stated_Income"], [row for row in rows if row["source"] != BOOKS]))
    return [Step(_title(data, row), next(booked if row["source"] == BOOKS else stated)) for row in rows]


def _title(data: Evidence, row: Row) -> str:
    what = ", ".join(str(row[name]) for name in ("item", "date", "payer", "source") if row[name])
    part = "" if row["counted"] == row["amount"] else f", of which {data.money(row['counted'])} counts here"
    return f"{what}: {data.money(row['amount'])}{part}"
