"""Picks the rows and the figures that the user means, and the kind of trail that their table has."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from decimal import Decimal
from functools import partial

import duckdb

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.explain import accounts, bridge, household, income_tax, investments, postings, review, tax
from pfetl_assets.explain.evidence import Evidence, Row, Step, cells_of
from pfetl_assets.registry.ddl import qualified, quoted
from pfetl_assets.wording import first_line, money, plain, suggestion

Trail = Callable[[Evidence, Row], Step]
_TRAILS: dict[str, Trail] = {
    "silver.f_Investment_Realized_Events": investments.realized,
    "silver.f_Investment_Analytics_Lot": investments.open_lot,
    "silver.f_Tax_Events": tax.tax_event,
    "silver.f_Journal": postings.posting,
    "silver.f_Income_Transactions": partial(postings.fact, sign=-1),
    "silver.f_Expense_Transactions": postings.fact,
    "silver.f_Transfer_Transactions": postings.transfer,
    "silver.f_Opening_Balances": postings.fact,
    "silver.d_Account": accounts.whole_account,
    "gold.Investment_By_ISIN": investments.holding,
    "gold.Investment_By_Holder": investments.holding,
    "gold.Tax_Year_Summary": tax.tax_year,
    "gold.Tax_Computation": income_tax.computation,
    "silver.f_Tax_Items": lambda data, row: income_tax.items(data, [row])[0],
    "gold.Core_Monthly_Fact": household.month,
    "gold.Core_By_Person": household.month,
    "gold.Wealth_Asset_Breakdown": accounts.account,
    "gold.Wealth_By_Person": accounts.share,
    "gold.Wealth_Bridge": bridge.bridge,
    "gold.Cashflow_Income_Breakdown": partial(household.subcategory, side="income"),
    "gold.Cashflow_Expense_Breakdown": partial(household.subcategory, side="expense"),
    "gold.Cashflow_By_Person": lambda data, row: household.subcategory(data, row, row["side"]),
    "gold.Loan_Schedule": accounts.loan_payment,
    "gold.Review_Queue": review.doubt,
    "gold.Cashflow_Recurring": postings.payment,
    "gold.Cashflow_Unusual": postings.payment,
}
# What one column of a row rests on. None stands for the row's whole trail.
_FIGURES: dict[str, Callable[[Evidence, Row, str], list[Step] | None]] = {
    "gold.Core_Monthly_Fact": household.figure,
    "gold.Core_By_Person": household.figure,
    "gold.Wealth_Asset_Breakdown": accounts.figure,
    "gold.Wealth_Bridge": bridge.figure,
    "gold.Tax_Computation": income_tax.figure,
    "gold.Cashflow_Income_Breakdown": partial(household.category_figure, side="income"),
    "gold.Cashflow_Expense_Breakdown": partial(household.category_figure, side="expense"),
}
# The columns that tell a row from its neighbours, in the order in which a person would say them.
_NAMING = ("person", "account", "category", "subcategory", "name", "isin", "what", "regime")
_TIMING = ("month", "date", "closing_date", "fy")


def chosen(data: Evidence, name: str, filters: Mapping[str, str]) -> tuple[str, list[Row]]:
    """A table with a row for every closing date gives its latest, unless a date is asked for."""
    table = _table(data, name)
    columns = {column.lower(): column for column in _described(data, table)}
    cells = {column: quoted(column) for column in columns.values()}
    if "date" in columns and "month" not in columns:
        columns["month"], cells["month"] = "month", "date_trunc('month', date)::DATE"
    for column in filters:
        if column.lower() not in columns:
            raise UsageError(f"{table} has no column {column}.{suggestion(column, columns)}")
    wanted = {columns[column.lower()]: value for column, value in filters.items()}
    if len(wanted.get("month", "")) == len("2025-03"):
        wanted["month"] += "-01"
    if "closing_date" in columns and not wanted.keys() & {"closing_date", "month"}:
        wanted["closing_date"] = str(data.as_of)
    conditions = " AND ".join(
        ["true", *(f"{cells[column]} = cast_to_type(?, {cells[column]})" for column in wanted)]
    )
    try:
        rows = data.rows(f"FROM {qualified(table)} WHERE {conditions}", *wanted.values())
    except duckdb.ConversionException as error:
        raise UsageError(f"A value does not suit its column. {first_line(error)}") from None
    if not rows:
        asked = " and ".join(f"{column}={value}" for column, value in wanted.items())
        raise PfetlError(f"{table} has no row with {asked}." if asked else f"{table} has no row.")
    return table, rows


def figures(data: Evidence, name: str, words: Iterable[str]) -> list[str]:
    """The columns that bare words name."""
    table = _table(data, name)
    columns = {column.lower(): column for column in _described(data, table)}
    found = []
    for word in words:
        if word.lower() not in columns:
            advice = suggestion(word, columns) or " Write a filter as COLUMN=VALUE, as in fy=2024-25."
            raise UsageError(f'{table} has no column "{word}".{advice}')
        found.append(columns[word.lower()])
    return found


def _described(data: Evidence, table: str) -> dict[str, str | None]:
    sql = "FROM duckdb_columns() WHERE schema_name || '.' || table_name = ? ORDER BY column_index"
    return {row["column_name"]: row["comment"] for row in data.rows(sql, table)}


def _table(data: Evidence, name: str) -> str:
    wanted = name.lower().replace("/", ".")
    for table in data.inputs:
        if wanted in (table.lower(), table.lower().partition(".")[2]):
            return table
    raise UsageError(f"There is no table {name}.{suggestion(name, data.inputs)}")


def trail(data: Evidence, table: str, row: Row) -> Step:
    if table in _TRAILS:
        return _TRAILS[table](data, row)
    return Step(
        table + _subject(row), [cells_of(row), *(data.source(table, row) or _behind(data, table, row))]
    )


def figure_trail(data: Evidence, table: str, row: Row, column: str) -> Step:
    """Opens with one figure of the row, then says what it means and what it rests on."""
    steps = _FIGURES[table](data, row, column) if table in _FIGURES else None
    meaning = _described(data, table)[column]
    return Step(
        f"{column}{_subject(row, column)}: {_spelt(data, row, column)}",
        [
            *([Step(meaning, is_cells=True)] if meaning else []),
            *([trail(data, table, row)] if steps is None else steps),
        ],
    )


def _subject(row: Row, column: str | None = None) -> str:
    names = [str(row[name]) for name in _NAMING if name != column and row.get(name)]
    times = [_time(name, row[name]) for name in _TIMING if row.get(name)]
    words = ", ".join(dict.fromkeys([*names, *times[:1]]))
    return f" of {words}" if words else ""


def _time(column: str, value: object) -> str:
    return f"{value:%B %Y}" if column == "month" and isinstance(value, date) else str(value)


def _spelt(data: Evidence, row: Row, column: str) -> str:
    """Money is a decimal of two places. A `_local` amount is in the row's own currency."""
    value = row[column]
    if isinstance(value, Decimal) and value.as_tuple().exponent == -2:
        own = row.get("currency_received" if column.endswith("_received") else "currency")
        if "_local" not in column:
            return data.money(value)
        return money(value, own, places=2) if own else plain(value)
    if isinstance(value, float):
        return plain(round(value, 6))
    return "unknown" if value is None else plain(value)


def _behind(data: Evidence, table: str, row: Row) -> list[Step]:
    """A row with no source of its own rests on a holding, a tax year or a month."""
    if table.startswith("gold.Investment_By_"):
        return [investments.holding(data, each) for each in _members(data, row)]
    if table.startswith("gold.Tax_") and {"person", "fy"} <= row.keys():
        years = data.rows("FROM Tax_Year_Summary WHERE person = ? AND fy = ?", row["person"], row["fy"])
        return [tax.tax_year(data, year) for year in years]
    if table == "gold.Cashflow_Activity_Summary":
        cash = data.rows("FROM Wealth_Asset_Breakdown WHERE month = ? AND role = 'cash'", row["month"])
        return [accounts.account(data, each) for each in cash]
    if table.startswith(("gold.Cashflow_", "gold.Forecast_", "gold.Wealth_FIRE")):
        month = row.get("month") or data.as_of.replace(day=1)
        return [
            household.month(data, fact) for fact in data.rows("FROM Core_Monthly_Fact WHERE month = ?", month)
        ]
    return [Step(f"It is made from {', '.join(data.inputs[table])}.")] if data.inputs[table] else []


def _members(data: Evidence, group: Row) -> list[Row]:
    if "person" in group:
        return data.rows(
            "FROM Investment_By_Holder WHERE closing_date = ? AND person = ?",
            group["closing_date"],
            group["person"],
        )
    labels = {row["isin"]: row for row in data.rows("FROM d_Investment_Master")}

    def is_member(label: Row) -> bool:
        return all((label[name] or "Unclassified") == group[name] for name in group.keys() & label.keys())

    sql = "FROM Investment_By_ISIN WHERE closing_date = ? ORDER BY market_value DESC"
    return [each for each in data.rows(sql, group["closing_date"]) if is_member(labels[each["isin"]])]
