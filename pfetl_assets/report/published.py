"""The warehouse as the report sees it."""

from datetime import date

import polars as pl
from duckdb import DuckDBPyConnection

from pfetl_assets.report.blocks import Money, Row
from pfetl_assets.warehouse.connection import base_currency_of, records

# The review queue's own checks warn of items that are shown with the queue.
WARNINGS = "FROM m_Attention WHERE subject != 'gold.Review_Queue'"


class Published:
    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection
        connection.execute("SET search_path = 'gold,silver,meta'")
        (self.publication,) = self.rows("FROM m_Publication")
        self.as_of: date = self.publication["as_of"]
        self.money = Money(base_currency_of(connection))
        people = self.rows("SELECT person FROM Core_By_Person UNION SELECT person FROM Tax_Year_Summary")
        self.people: list[str] = sorted(
            (row["person"] for row in people), key=lambda name: (name != "self", name)
        )

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return list(records(self._connection, sql, *parameters))

    def frame(self, sql: str, **frames: pl.DataFrame) -> pl.DataFrame:
        """The query may name the `frames`."""
        for name, rows in frames.items():
            self._connection.register(name, rows.to_arrow())
        return pl.DataFrame(self._connection.sql(sql).to_arrow_table())

    @property
    def choices(self) -> list[str | None]:
        """The household, then each person if there are several."""
        return [None, *(self.people if len(self.people) > 1 else [])]
