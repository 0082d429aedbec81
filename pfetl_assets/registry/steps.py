"""The transformations that a contract can ask of the gate. SQL is in DuckDB's dialect."""

import re
from typing import Any, Literal

from pydantic import Field, model_validator

from pfetl_assets.registry.fields import TypeName
from pfetl_assets.registry.rules import Names, OneOf
from pfetl_assets.settings.section import Section

_TOKEN = re.compile(r"""'(?:[^']|'')*'|"((?:[^"]|"")+)"|(\w+\b(?!\s*\()|~+)""")


def words_in(sql: str) -> set[str]:
    """What may be a column's name, in lower case, and any `~`. Texts and functions' names are left out."""
    return {(name.replace('""', '"') or word).lower() for name, word in _TOKEN.findall(sql)} - {""}


class _Keyed(Section):
    @model_validator(mode="before")
    @classmethod
    def _restore_on(cls, data: Any) -> Any:
        """YAML reads a bare `on` as true."""
        return (
            {"on" if key is True else key: v for key, v in data.items()} if isinstance(data, dict) else data
        )


class Deduplicate(_Keyed):
    on: Names = Field(min_length=1)
    sort_by: Names = ()
    on_conflict: Literal["last", "fail"] = "last"
    compare: Names = ()  # what must agree when `on_conflict` is `fail`; by default every field


class Derive(Section):
    field: str
    sql: str


class Lookup(_Keyed):
    field: str
    table: str
    on: str  # this table's field
    key: str | None = None  # the other table's column that it must equal; by default, the one of that name
    value: str | None = None  # the other table's column that is fetched; by default, the one named `field`


class Transformation(OneOf):
    KINDS = ("sql", "rename", "trim", "lower", "cast", "filter", "deduplicate", "derive", "lookup")

    sql: str | None = None
    rename: dict[str, str] | None = None  # from the source's name to the field's
    trim: Names | None = None
    lower: Names | None = None
    cast: dict[str, TypeName] | None = None
    filter: str | None = None
    deduplicate: Deduplicate | None = None
    derive: Derive | None = None
    lookup: Lookup | None = None

    @property
    def later(self) -> Derive | Lookup | None:
        """These two follow the rules, and so see only good rows."""
        return self.derive or self.lookup
