"""Folds new rows into earlier ones. Folding the same rows in again changes nothing.

The rows come in *editions*, oldest first: what a table was made of before each change, and then what it is now.
"""

from collections.abc import Sequence

from pfetl_assets.errors import PfetlError
from pfetl_assets.gate import casts
from pfetl_assets.gate.rows import POSITION, R
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import listed, quoted
from pfetl_assets.registry.fields import WORKING
from pfetl_assets.registry.parts import Scd2

_EDITION, _RANK = f"{WORKING}edition", f"{WORKING}rank"
_LATEST_FIRST = f"{_EDITION} DESC, {POSITION} DESC"


def fold_editions(contract: Contract, earlier: Sequence[R], good: R) -> R:
    strategy, scd2 = contract.materialization.strategy, contract.materialization.scd2
    if strategy == "overwrite" or (strategy == "append" and not earlier):
        return good
    editions = [*(_alike(rows.numbered(), good) for rows in earlier), good]
    dates = (scd2.start_date_field, scd2.end_date_field) if scd2 else ()
    names = dict.fromkeys(
        name for rows in (good, *earlier) for name in rows.types if name not in (*dates, POSITION)
    )
    content = [name for name in names if contract.is_content(name)]
    key = listed(contract.stored_key)
    rows = (
        f"({' UNION ALL '.join(_edition(number, rows, list(names)) for number, rows in enumerate(editions))})"
    )
    if strategy != "append":
        rows = _first(rows, f"row_number() OVER (PARTITION BY {key} ORDER BY {_LATEST_FIRST})")
    elif key:  # repeats within one edition stay, for the primary key to refuse
        rows = _first(rows, f"rank() OVER (PARTITION BY {key} ORDER BY {_EDITION} DESC)")
    else:
        rows = _unseen(rows, listed(content or names))
    columns = [listed(names), POSITION]
    if scd2:
        rows, spans = _history(rows, scd2, contract.primary_key, content)
        columns += spans
    tables = {f"edition_{number}": rows for number, rows in enumerate(editions)}
    ordered = f"SELECT {', '.join(columns)} FROM {rows} ORDER BY {_EDITION}, {POSITION}"
    table = good.query(ordered, tables)
    table = table.only(*(name for name in table.types if name != POSITION)).numbered()
    return casts.without_raw_values(casts.typed(table, contract.types)).settled()


def _alike(earlier: R, good: R) -> R:
    rows = casts.typed(
        earlier, {n: kind for n, kind in good.types.items() if kind and n in earlier.types and n != POSITION}
    )
    for name, condition in casts.unreadable(rows).items():
        if rows.where(condition).height:
            raise PfetlError(
                f"The earlier rows hold values of {name} that are not of its type. Write to a new place."
            )
    return casts.without_raw_values(rows)


def _edition(number: int, rows: R, names: list[str]) -> str:
    columns = ", ".join(quoted(name) if name in rows.types else f"NULL AS {quoted(name)}" for name in names)
    return f"SELECT {columns}, {POSITION}, {number} AS {_EDITION} FROM edition_{number}"


def _first(rows: str, rank: str, name: str = _RANK) -> str:
    return f"(SELECT * FROM (SELECT *, {rank} AS {name} FROM {rows}) WHERE {name} = 1)"


def _unseen(rows: str, content: str) -> str:
    """Two equal rows of one edition are two events. The same two in the next edition are not two more."""
    copy = f"{WORKING}copy"
    number = f"row_number() OVER (PARTITION BY {_EDITION}, {content} ORDER BY {POSITION})"
    counted = f"(SELECT *, {number} AS {copy} FROM {rows})"
    return _first(counted, f"row_number() OVER (PARTITION BY {content}, {copy} ORDER BY {_EDITION})")


def _history(rows: str, scd2: Scd2, key: Sequence[str], content: Sequence[str]) -> tuple[str, list[str]]:
    """The versions that changed something, and the columns that say from when and until when each holds."""
    moment = quoted(scd2.timestamp_field)
    over = f"OVER (PARTITION BY {listed(key)} ORDER BY {moment})"
    values = [quoted(name) for name in content if name != scd2.timestamp_field]
    changed = " OR ".join(f"({value} IS DISTINCT FROM lag({value}) {over})" for value in values)
    spans = [
        f"{moment} AS {quoted(scd2.start_date_field)}",
        f"lead({moment}) {over} AS {quoted(scd2.end_date_field)}",
    ]
    return _first(rows, f"CASE WHEN {changed} THEN 1 END", f"{WORKING}change"), spans
