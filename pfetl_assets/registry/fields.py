"""A contract's columns and their types."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pfetl_assets.settings.section import Section

_SQL_NAMES = {
    "string": "VARCHAR",
    "int": "INTEGER",
    "long": "BIGINT",
    "double": "DOUBLE",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
}
# The gate's working columns. A reader marks with `RAGGED` the rows that have too many or too few cells.
WORKING = "__pfetl_"
RAGGED = f"{WORKING}ragged"
_SHORTHANDS = {"money": "decimal(18,2)", "quantity": "decimal(24,9)", "price": "decimal(20,8)"}


@dataclass(frozen=True)
class ColumnType:
    name: str
    precision: int = 0
    scale: int = 0

    @property
    def sql(self) -> str:
        return _SQL_NAMES.get(self.name) or f"DECIMAL({self.precision},{self.scale})"


@cache
def parse_type(text: str) -> ColumnType:
    if text in _SQL_NAMES:
        return ColumnType(text)
    digits = re.fullmatch(r"decimal\((\d+), *(\d+)\)", _SHORTHANDS.get(text, text))
    if digits and int(digits[2]) <= int(digits[1]) and 1 <= int(digits[1]) <= 38:
        return ColumnType("decimal", int(digits[1]), int(digits[2]))
    raise ValueError(f"`{text}` is not a type. Use {', '.join([*_SQL_NAMES, *_SHORTHANDS])} or decimal(p,s).")


def _known_type(text: str) -> str:
    parse_type(text)
    return text


TypeName = Annotated[str, AfterValidator(_known_type)]


class Column(Section):
    name: str = Field(min_length=1)
    type: TypeName = "string"
    required: bool = False
    description: str = ""
    # A semi-additive measure, such as a balance, adds up across accounts and not across dates.
    additivity: Literal["additive", "semi_additive", "non_additive"] | None = None

    @property
    def column_type(self) -> ColumnType:
        return parse_type(self.type)


class Model(Section):
    fields: tuple[Column, ...] = ()
    unknown_fields: Literal["drop", "keep", "error"] = "drop"
