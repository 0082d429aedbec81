"""The journal as a Beancount file, so that `bean-check` can audit it.

The transactions come from the journal and the balance assertions from the statements' rows, so a row that is
lost or booked twice fails an assertion. Beancount is under the GPL: this writes its syntax and never imports it.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import count, groupby
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from pfetl_assets.warehouse.connection import records
from pfetl_assets.wording import plain, printable

Row = Mapping[str, Any]
_ROOTS = {
    "asset": "Assets",
    "liability": "Liabilities",
    "income": "Income",
    "expense": "Expenses",
    "equity": "Equity",
}
_TOLERANCE = "0.001"  # Beancount's own would let an assertion be out by a paisa
_STATEMENT_CURRENCY = "INR"
_BATCH = 10_000
_POSTINGS = """
    SELECT posting.*, account.role IS NOT NULL AND posting.currency = account.currency AS is_kept_in_it,
        (SELECT arg_max(path, in_inbox) FROM meta.m_File_Registry WHERE artifact_id = posting._artifact_id) AS path
    FROM silver.f_Journal posting JOIN silver.d_Account account USING (account)
    ORDER BY date, min(posting.rowid) OVER (PARTITION BY entry, date), line"""
# A card lists some rows out of turn. A row's balance is a day's only if no later row is of that day or before.
_CLOSING_BALANCES = """
    SELECT booked_as AS account, max(date) OVER earlier AS day, _balance AS balance
    FROM silver.w_Bank_Rows listed JOIN silver.w_Bank_Accounts USING (account)
    WHERE booked_as IS NOT NULL
    WINDOW earlier AS (PARTITION BY booked_as ORDER BY listed.rowid ROWS UNBOUNDED PRECEDING),
        later AS (PARTITION BY booked_as ORDER BY listed.rowid ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)
    QUALIFY _balance IS NOT NULL AND coalesce(min(date) OVER later > day, true)
    ORDER BY booked_as, day"""


def write_journal(warehouse: DuckDBPyConnection, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in _lines(warehouse))


def _lines(warehouse: DuckDBPyConnection) -> Iterator[str]:
    (run,) = records(
        warehouse,
        """SELECT *, (SELECT currency FROM silver.d_Currency WHERE is_base) AS base,
        least(as_of, (SELECT min(date) FROM silver.f_Journal)) AS begins FROM meta.m_Publication""",
    )
    accounts = records(warehouse, "FROM silver.d_Account ORDER BY account")
    names, base = account_names(accounts), _commodity(run["base"])
    yield f"; Written by pfetl {run['pfetl_version']}, from run {run['run_id']}."
    yield f'option "title" "Household books as of {run["as_of"]}"'
    yield f'option "operating_currency" "{base}"'
    yield f'option "inferred_tolerance_default" "{base}:{_TOLERANCE}"\n'
    for account in accounts:
        yield f"{run['begins']} open {names[account['account']]}"
        yield from _metadata("  ", name=account["account"], owners=account["owners"])
    for _, postings in groupby(_streamed(warehouse, _POSTINGS), key=lambda row: (row["entry"], row["date"])):
        yield ""
        yield from _transaction(list(postings), names, base)
    yield "\n; The statements' balances. Beancount checks one at the start of its day, so each is dated a day on."
    for row in _streamed(warehouse, _CLOSING_BALANCES):
        amount = f"{row['balance']:f} ~ {_TOLERANCE} {_STATEMENT_CURRENCY}"
        yield f"{row['day'] + timedelta(1)} balance {names[row['account']]}  {amount}"


def _streamed(warehouse: DuckDBPyConnection, sql: str) -> Iterator[Row]:
    result = warehouse.execute(sql)
    columns = [column[0] for column in result.description]
    while rows := result.fetchmany(_BATCH):
        yield from (dict(zip(columns, row, strict=True)) for row in rows)


def _transaction(postings: Sequence[Row], names: Mapping[str, str], base: str) -> Iterator[str]:
    """One that rests on a guess has the flag `!`."""
    first = postings[0]
    flag = "!" if any(row["question"] for row in postings) else "*"
    payee = f"{_string(first['payee'])} " if first["payee"] else ""
    yield f"{first['date']} {flag} {payee}{_string(first['narration'] or first['reason'])}"
    told = _provenance(first)
    yield from _metadata("  ", entry=first["entry"], note=first["note"], **told)
    for row in postings:
        yield from (f"  {names[row['account']]}  {amount}" for amount in _amounts(row, base))
        own = _provenance(row)
        yield from _metadata(
            "    ", isin=row["isin"], quantity=row["quantity"], **({} if own == told else own)
        )


def _provenance(posting: Row) -> dict[str, object]:
    return {"reason": posting["reason"], "file": posting["path"], "row": posting["_source_row"]}


def _amounts(posting: Row, base: str) -> list[str]:
    """An account in another currency holds that currency, at a total price in the base currency."""
    amount, local, currency = posting["amount"], posting["amount_local"], _commodity(posting["currency"])
    if currency == base or not local or not posting["is_kept_in_it"]:
        return [f"{amount:f} {base}"]
    if amount * local < 0:  # a price cannot be negative
        return [f"{local:f} {currency} @@ 0 {base}", f"{amount:f} {base}"]
    return [f"{local:f} {currency} @@ {abs(amount):f} {base}"]


def _metadata(margin: str, **values: object) -> Iterator[str]:
    for key, value in values.items():
        if value is not None:
            yield f"{margin}{key}: {_string(value) if isinstance(value, str) else plain(value)}"


def _string(text: str) -> str:
    escaped = printable(" ".join(text.split())).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def _commodity(currency: str) -> str:
    """A ledger lets its user invent a currency, under any name."""
    return currency if re.fullmatch("[A-Z]{3}", currency) else f"X{currency.encode().hex().upper()}"


def account_names(accounts: Iterable[Row]) -> dict[str, str]:
    """A distinct name for each, as in `Assets:Bank:Savings-1234` and `Expenses:Food:Eating-Out`.

    An assertion covers an account's children too, so no asset or debt is the parent of another.
    """
    names: dict[str, str] = {}
    taken: set[str] = set()
    for account in accounts:
        name = account["account"]
        is_real = account["side"] in ("asset", "liability")
        parts = [account["kind"], name] if is_real else _levels(name)
        wanted = ":".join([_ROOTS[account["side"]], *map(_component, parts)])
        numbered = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        names[name] = next(each for each in numbered if each not in taken)
        taken.add(names[name])
    return names


def _levels(name: str) -> list[str]:
    """`Expense: Food / Groceries` without the side, which the root says. `Gains` is no side, and stays."""
    side, _, path = name.partition(": ")
    return [*([] if side.lower() in _ROOTS else [side]), *path.split(" / ")]


def _component(text: str) -> str:
    """ASCII letters, digits and hyphens. The `open` directive keeps the true name."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = re.findall(r"[A-Za-z0-9]+", unaccented)
    return "-".join(word[0].upper() + word[1:] for word in words) or "Account"
