"""Finds the source row behind a published row, and shows its cells as they were typed."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from pfetl_assets.registry.ddl import qualified
from pfetl_assets.warehouse.connection import base_currency_of, records
from pfetl_assets.wording import PAGE, money, page_and_line, plain

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Step:
    """One line of a trail, with what it rests on."""

    text: str
    under: Sequence["Step"] = field(default_factory=list)
    is_cells: bool = False


class Evidence:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        connection.execute("SET search_path = 'gold,silver,meta'")
        contracts = self.rows("SELECT table_name, inputs FROM m_Data_Contracts")
        self.inputs: dict[str, list[str]] = {
            row["table_name"]: (row["inputs"] or "").replace(",", " ").split() for row in contracts
        }
        self.as_of = self.rows("FROM m_Publication")[0]["as_of"]
        self.currency = base_currency_of(self._connection)
        self._tables_of: dict[str, set[str]] = {}

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return list(records(self._connection, sql, *parameters))

    def money(self, amount: Any) -> str:
        return money(amount, self.currency, places=2)

    def name(self, isin: str) -> str:
        named = self.rows("FROM d_Investment_Master WHERE isin = ? AND name != isin", isin)
        return f"{named[0]['name']} ({isin})" if named else isin

    def source(self, table: str, row: Row, prefix: str = "_") -> list[Step]:
        return self.sources([table], [row], prefix)[0]

    def sources(self, tables: Sequence[str], rows: Sequence[Row], prefix: str = "_") -> list[list[Step]]:
        """The source of each row, looked for in the Bronze tables that `tables` are, or are made from."""
        places = [(row.get(f"{prefix}artifact_id"), row.get(f"{prefix}source_row")) for row in rows]
        numbers, found = defaultdict(set), defaultdict(list)
        for artifact, number in places:
            if artifact is not None:
                numbers[artifact].add(number or 0)
        sql = "FROM {} WHERE _artifact_id = ? AND coalesce(_source_row, 0) IN (SELECT unnest(?))"
        upstream = list(self._upstream(tables))
        for artifact, own in numbers.items():
            for name in (name for name in upstream if name in self._holding(artifact)):
                for cells in self.rows(sql.format(qualified(name)), artifact, list(own)):
                    found[artifact, cells["_source_row"]].append(cells)
        return [_likest(row, found[place]) for row, place in zip(rows, places, strict=True)]

    def _upstream(self, tables: Sequence[str]) -> Iterator[str]:
        """Nearest first."""
        queue = list(tables)
        for name in queue:
            queue += [source for source in self.inputs.get(name, ()) if source not in queue]
            if name.startswith("bronze."):
                yield name

    def _holding(self, artifact: str) -> set[str]:
        if artifact not in self._tables_of:
            bronze = [name for name in self.inputs if name.startswith("bronze.")]
            sql = " UNION ALL ".join(
                f"(SELECT {n} AS n FROM {qualified(name)} WHERE _artifact_id = $1 LIMIT 1)"
                for n, name in enumerate(bronze)
            )
            self._tables_of[artifact] = {bronze[row["n"]] for row in self.rows(sql, artifact)}
        return self._tables_of[artifact]


def cells_of(row: Row) -> Step:
    """Its filled cells, without those that pfetl adds."""
    shown = {name: value for name, value in row.items() if value is not None and not name.startswith("_")}
    return Step(" | ".join(f"{name}: {plain(value)}" for name, value in shown.items()), is_cells=True)


def _likest(row: Row, found: Sequence[Row]) -> list[Step]:
    """One file can fill several Bronze tables, each with a row of that number. The likest is the one meant."""
    values = {plain(value) for value in row.values() if value is not None}
    best = max(found, key=lambda cells: len(values & {plain(cell) for cell in cells.values()}), default=None)
    return [_as_typed(best)] if best else []


def _as_typed(row: Row) -> Step:
    typed = {**row, **json.loads(row.get("_original") or "{}")}
    sheet, number = row["_sheet"], row["_source_row"]
    is_page = bool(sheet and number and number > PAGE and sheet == f"page {number // PAGE}")
    place = [
        row["_file"],
        *([page_and_line(number)] if is_page else [sheet and f"sheet {sheet}", number and f"row {number}"]),
    ]
    return Step(", ".join(filter(None, place)), [cells_of(typed)])
