"""The journal's postings, each with its reason and the row of the file that it came from."""

from collections.abc import Sequence

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.wording import money, plain

IN_MONTH = "date_trunc('month', date) = ?"
# A ledger's accounts and categories have row numbers too, and must not be taken for its entries.
CASH_SOURCES = (
    "bronze.r_Bank_Statements",
    "bronze.r_SQLite_InOutcome",
    "bronze.r_Ledger_Export",
    "bronze.r_Opening_Balances",
    "bronze.r_Manual_Balances",
    "silver.f_Retirement_Entries",
)
_TRADE_SOURCES = (
    "silver.w_Lot_Movements",
    "silver.f_Investment_Dividends",
    "silver.f_Broker_Cash",
    "silver.f_Derivative_Trades",
)


def select(data: Evidence, condition: str, *parameters: object) -> list[Row]:
    """In the journal's own order, which within a day is the statement's."""
    return data.rows(f"FROM f_Journal WHERE {condition} ORDER BY date, rowid", *parameters)


def traced(data: Evidence, rows: Sequence[Row], sign: int = 1) -> list[Step]:
    """A step for each posting. A `sign` of -1 shows credits, such as income, as positive."""
    trades = iter(data.sources(_TRADE_SOURCES, [row for row in rows if row["source"] == "trades"]))
    others = iter(data.sources(CASH_SOURCES, [row for row in rows if row["source"] != "trades"]))
    return [
        Step(_title(data, row, sign), [_why(row), *next(trades if row["source"] == "trades" else others)])
        for row in rows
    ]


def _title(data: Evidence, row: Row, sign: int) -> str:
    way = "to" if row["amount"] < 0 else "from"
    units = f"{plain(abs(row['quantity']))} of " if row["quantity"] else ""
    about = units + data.name(row["isin"]) if row["isin"] else row["payee"]
    is_foreign = row["currency"] != data.currency and row["amount_local"]
    local = f" ({money(row['amount_local'] * sign, row['currency'], places=2)})" if is_foreign else ""
    ends = ", ".join(filter(None, (f"{way} {row['other_account']}", about)))
    return f"{row['date']} {ends}: {data.money(row['amount'] * sign)}{local}"


def _why(row: Row) -> Step:
    return Step(f"Why: {row['reason']}" + (" This is a guess." if row["question"] else ""))


def posting(data: Evidence, row: Row, sign: int = 1) -> Step:
    """One posting, with the others of its entry."""
    (own,) = traced(data, [row], sign)
    rest = [
        Step(f"{other['account']}: {data.money(other['amount'])}", _more(data, other, row))
        for other in select(data, "entry = ? AND line != ?", row["entry"], row["line"])
    ]
    return Step(
        f"{row['account']}, {own.text}", [*own.under, Step(f"The rest of entry {row['entry']}", rest)]
    )


def _more(data: Evidence, other: Row, shown: Row) -> Sequence[Step]:
    """Another posting's reason and source, unless they have just been shown."""
    is_same = all(other[name] == shown[name] for name in ("reason", "_artifact_id", "_source_row"))
    return [] if is_same else traced(data, [other])[0].under


def fact(data: Evidence, row: Row, sign: int = 1) -> Step:
    """A row of a table that is a projection of the journal."""
    (own,) = select(data, "entry = ? AND line = ?", row["entry"], row["line"])
    return posting(data, own, sign)


def payment(data: Evidence, row: Row) -> Step:
    """A row that names an entry and the account that paid."""
    return posting(data, select(data, "entry = ? AND account = ?", row["entry"], row["account"])[0])


def transfer(data: Evidence, row: Row) -> Step:
    """Both legs, which are two entries if the money took days to arrive."""
    (own,) = select(data, "entry = ? AND line = ?", row["entry"], row["line"])
    legs = select(
        data,
        "(entry = ? OR transfer = ?) AND account IN (?, ?) AND flow LIKE 'transfer%'",
        *(own["entry"], own["transfer"], row["from_account"], row["to_account"]),
    )
    ends = " to ".join(row[name] or "an unknown account" for name in ("from_account", "to_account"))
    return Step(f"{row['date']} from {ends}: {data.money(row['amount'])}", on_accounts(data, legs))


def on_accounts(data: Evidence, rows: Sequence[Row]) -> list[Step]:
    """As `traced`, for postings to several accounts."""
    return [
        Step(f"{row['account']}, {step.text}", step.under)
        for row, step in zip(rows, traced(data, rows), strict=True)
    ]
