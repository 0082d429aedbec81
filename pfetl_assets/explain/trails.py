"""Picks the rows that the user means, and the kind of trail that their table has."""

from collections.abc import Callable, Mapping
from functools import partial

import duckdb

from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.explain import household, investments, tax
from pfetl_assets.explain.evidence import Evidence, Row, Step, cells_of
from pfetl_assets.registry.ddl import qualified, quoted
from pfetl_assets.wording import first_line, suggestion

Trail = Callable[[Evidence, Row], Step]
_TRAILS: dict[str, Trail] = {
    "silver.f_Investment_Realized_Events": investments.realized,
    "silver.f_Investment_Analytics_Lot": investments.open_lot,
    "silver.f_Tax_Events": tax.tax_event,
    "gold.Investment_By_ISIN": investments.holding,
    "gold.Investment_By_Holder": investments.holding,
    "gold.Tax_Year_Summary": tax.tax_year,
    "gold.Core_Monthly_Fact": household.month,
    "gold.Wealth_Asset_Breakdown": household.account,
    "gold.Cashflow_Income_Breakdown": partial(household.subcategory, kind="income"),
    "gold.Cashflow_Expense_Breakdown": partial(household.subcategory, kind="expense"),
}


def chosen(data: Evidence, name: str, filters: Mapping[str, str]) -> tuple[str, list[Row]]:
    """A table with a row for every closing date gives its latest, unless a date is asked for."""
    table = _table(data, name)
    columns = {
        row["column_name"].lower(): row["column_name"] for row in data.rows(f"DESCRIBE {qualified(table)}")
    }
    for column in filters:
        if column.lower() not in columns:
            raise UsageError(f"{table} has no column {column}.{suggestion(column, columns)}")
    wanted = {columns[column.lower()]: value for column, value in filters.items()}
    if len(wanted.get("month", "")) == len("2025-03"):
        wanted["month"] += "-01"
    if "closing_date" in columns and not wanted.keys() & {"closing_date", "month"}:
        wanted["closing_date"] = str(data.as_of)
    conditions = " AND ".join(
        ["true", *(f"{quoted(column)} = cast_to_type(?, {quoted(column)})" for column in wanted)]
    )
    try:
        rows = data.rows(f"FROM {qualified(table)} WHERE {conditions}", *wanted.values())
    except duckdb.ConversionException as error:
        raise UsageError(f"A value does not suit its column. {first_line(error)}") from None
    if not rows:
        asked = " and ".join(f"{column}={value}" for column, value in wanted.items())
        raise PfetlError(f"{table} has no row with {asked}." if asked else f"{table} has no row.")
    return table, rows


def _table(data: Evidence, name: str) -> str:
    wanted = name.lower().replace("/", ".")
    for table in data.inputs:
        if wanted in (table.lower(), table.lower().partition(".")[2]):
            return table
    raise UsageError(f"There is no table {name}.{suggestion(name, data.inputs)}")


def trail(data: Evidence, table: str, row: Row) -> Step:
    if table in _TRAILS:
        return _TRAILS[table](data, row)
    return Step(table, [cells_of(row), *(data.source(table, row) or _behind(data, table, row))])


def _behind(data: Evidence, table: str, row: Row) -> list[Step]:
    """A row with no source of its own rests on a holding, a tax year or a month."""
    if table.startswith("gold.Investment_By_"):
        return [investments.holding(data, each) for each in _members(data, row)]
    if table.startswith("gold.Tax_") and {"person", "fy"} <= row.keys():
        years = data.rows("FROM Tax_Year_Summary WHERE person = ? AND fy = ?", row["person"], row["fy"])
        return [tax.tax_year(data, year) for year in years]
    if table.startswith(("gold.Cashflow_", "gold.Forecast_", "gold.Wealth_FIRE")):
        return [household.month(data, row)]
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
