"""Reads what the warehouse holds about a person's financial year."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from duckdb import DuckDBPyConnection

from pfetl_assets.errors import UsageError
from pfetl_assets.home import Home
from pfetl_assets.warehouse.connection import reading, records
from pfetl_assets.wording import suggestion

Row = dict[str, Any]

# Somebody who only holds a gift of foreign shares has no tax, and still has to declare them.
_YEARS = """SELECT fy, person FROM gold.Tax_Year_Summary
    UNION SELECT fy, person FROM gold.Tax_Broker_Comparison
    UNION SELECT fy, person FROM gold.Tax_Schedule_FA WHERE fy <= (SELECT max(fy) FROM gold.Tax_Year_Summary)
    ORDER BY ALL"""
_OWN = "person = $1 AND fy = $2"
_QUERIES = {
    "computation": f"FROM gold.Tax_Computation WHERE {_OWN} ORDER BY regime",
    "items": f"FROM silver.f_Tax_Items WHERE {_OWN} AND counted != 0",
    "sales": f"""SELECT * REPLACE (if(holder IS NULL, account, 'A gift to the spouse') AS account)
        FROM silver.f_Tax_Events WHERE {_OWN} AND head = 'capital_gains' AND source != 'ledger' ORDER BY event""",
    "department": f"FROM gold.Tax_Department_Lines WHERE {_OWN}",
    "instalments": f"FROM gold.Tax_Advance_Instalments WHERE {_OWN} ORDER BY due_on",
    "losses": f"FROM gold.Tax_Losses_Carried WHERE {_OWN} ORDER BY from_fy, kind",
    "trading": f"FROM gold.Tax_Trading WHERE {_OWN} ORDER BY kind",
    "foreign_accounts": f"FROM gold.Tax_Schedule_FA_Accounts WHERE {_OWN} ORDER BY account",
    "summary": f"FROM gold.Tax_Year_Summary WHERE {_OWN}",
    "gains": f"FROM gold.Tax_Capital_Gains WHERE {_OWN} AND term != 'intraday' ORDER BY term DESC, section, rate",
    "reconciliation": f"FROM gold.Tax_Reconciliation WHERE {_OWN}",
    "schedule_112a": f"FROM gold.Tax_Schedule_112A WHERE {_OWN} ORDER BY line",
    "periods": f"FROM gold.Tax_Advance_Periods WHERE {_OWN} ORDER BY term DESC, section, rate, period",
    "foreign_assets": f"FROM gold.Tax_Schedule_FA WHERE {_OWN} ORDER BY name, isin",
    "foreign_dividends": f"FROM gold.Tax_Foreign_Dividends WHERE {_OWN} ORDER BY date, name, account",
    "foreign_sales": f"""SELECT fx_method, sum(taxable_amount) AS taxable_gain,
        sum(gain_converted) AS convert_gain, sum(gain_each_leg) AS convert_each_leg
        FROM silver.f_Tax_Events WHERE {_OWN} AND source = 'disposal' AND fx_method IS NOT NULL
        GROUP BY ALL ORDER BY fx_method""",
    "doubts": f"""SELECT status, isin, description, account, sum(quantity) AS quantity, min(date) AS date
        FROM silver.f_Tax_Events WHERE {_OWN} AND status != 'complete' GROUP BY ALL ORDER BY date, isin, account""",
    "broker_comparison": f"FROM gold.Tax_Broker_Comparison WHERE {_OWN} ORDER BY account, name, isin",
    "earlier_gaps": """SELECT fy FROM gold.Tax_Year_Summary
        WHERE person = $1 AND fy < $2 AND NOT is_complete ORDER BY fy""",
}
_VANISHED = """FROM silver.f_Investment_Reconciliation_Events JOIN silver.d_Investment_Master USING (isin)
    WHERE kind = 'missing_units' AND year(date - INTERVAL 3 MONTH) = $1 ORDER BY date, isin"""
_UNRECORDED = "FROM silver.w_Unrecorded_Sales WHERE fy = $1 ORDER BY account"


@dataclass(frozen=True)
class TaxYear:
    person: str
    fy: str
    household: list[str]  # everybody who has that year
    as_of: date
    currency: str
    vanished: list[Row]
    unrecorded: list[Row]
    summary: list[Row]
    gains: list[Row]
    computation: list[Row]
    items: list[Row]
    sales: list[Row]
    department: list[Row]
    instalments: list[Row]
    losses: list[Row]
    trading: list[Row]
    foreign_accounts: list[Row]
    reconciliation: list[Row]
    schedule_112a: list[Row]
    periods: list[Row]
    foreign_assets: list[Row]
    foreign_dividends: list[Row]
    foreign_sales: list[Row]
    doubts: list[Row]
    broker_comparison: list[Row]
    earlier_gaps: list[Row]


def published_years(home: Home, fy: str, person: str | None) -> list[TaxYear]:
    """The year of that person, or of everybody."""
    settings = home.settings()
    with reading(home) as warehouse:
        people = _people(warehouse, fy, person)
        (run,) = records(
            warehouse, "SELECT as_of, currency FROM meta.m_Publication, silver.d_Currency WHERE is_base"
        )
        by_account = {
            "vanished": records(warehouse, _VANISHED, int(fy[:4])),
            "unrecorded": records(warehouse, _UNRECORDED, fy),
        }
        return [
            TaxYear(
                name,
                fy,
                people,
                run["as_of"],
                run["currency"],
                **{
                    part: [row for row in rows if settings.person_of(row["account"]) == name]
                    for part, rows in by_account.items()
                },
                **{part: records(warehouse, sql, name, fy) for part, sql in _QUERIES.items()},
            )
            for name in people
            if person in (None, name)
        ]


def _people(warehouse: DuckDBPyConnection, fy: str, person: str | None) -> list[str]:
    if not records(warehouse, "FROM duckdb_tables() WHERE table_name = 'Tax_Computation'"):
        raise UsageError("The tax schedules are not published yet. Run `pfetl run`.")
    known = records(warehouse, _YEARS)
    people = [row["person"] for row in known if row["fy"] == fy]
    if not known:
        raise UsageError("No tax year is published. Put your exports in the inbox and run `pfetl run`.")
    if not people:
        years = ", ".join(dict.fromkeys(row["fy"] for row in known))
        raise UsageError(f'"{fy}" is not a published financial year. Choose from {years}.')
    if person is not None and person not in people:
        raise UsageError(
            f'Nothing is published for "{person}" in {fy}. Choose from {", ".join(people)}.{suggestion(person, people)}'
        )
    return people
