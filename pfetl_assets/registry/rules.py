"""The rules that a contract can ask of the gate. SQL is in DuckDB's dialect."""

import re
from datetime import date, timedelta
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from pfetl_assets.settings.section import Section

Category = Literal[
    "completeness",
    "correctness",
    "consistency",
    "validity",
    "accuracy",
    "timeliness",
    "uniqueness",
    "integrity",
]
Names = Annotated[
    tuple[str, ...], BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
]
Scalar = bool | int | float | date | str


class OneOf(Section):
    """An entry that is exactly one of several kinds, told by which key it has."""

    KINDS: ClassVar[tuple[str, ...]]

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in self.KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(self.KINDS)}.")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in self.KINDS if getattr(self, kind) is not None)


class RegexMatch(Section):
    field: str
    pattern: str


class Bounds(Section):
    min: Scalar | None = None
    max: Scalar | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("give min, max or both.")
        return self


class Range(Bounds):
    field: str


class RowCount(Bounds):
    min: int | None = None
    max: int | None = None


class AcceptedValues(Section):
    field: str
    values: tuple[Scalar, ...] = Field(min_length=1)


class References(Section):
    field: str
    table: str
    column: str | None = None  # by default, the one named like `field`


class NullRatio(Section):
    field: str
    max: float = Field(ge=0, le=1)


class Freshness(Section):
    field: str
    max_age: str = Field(pattern=r"^\d{1,6} ?[mhd]$")  # minutes, hours or days

    @property
    def limit(self) -> timedelta:
        unit = {"m": "minutes", "h": "hours", "d": "days"}[self.max_age[-1]]
        return timedelta(**{unit: int(self.max_age[:-1])})


class Rule(OneOf):
    name: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_]+$")
    sql: str | None = None
    category: Category | None = None
    description: str = ""

    @model_validator(mode="after")
    def _sql_has_a_name(self) -> Self:
        if self.sql is not None and self.name is None:
            raise ValueError("a rule written in SQL needs a name.")
        return self

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that a built-in rule is about."""
        detail = getattr(self, self.kind)
        if self.kind in ("sql", "row_count"):
            return ()
        return detail if isinstance(detail, tuple) else (getattr(detail, "field", detail),)

    @property
    def label(self) -> str:
        return self.name or re.sub(r"\W", "_", "_".join([*self.fields, self.kind]), flags=re.ASCII)


class RowRule(Rule):
    KINDS = ("not_null", "regex_match", "range", "accepted_values", "references", "sql")

    not_null: str | None = None
    regex_match: RegexMatch | None = None
    range: Range | None = None
    accepted_values: AcceptedValues | None = None
    references: References | None = None
    # A failing row is quarantined; or it blocks the run and cannot be accepted; or it stays, with a warning.
    severity: Literal["quarantine", "block", "warn"] = "quarantine"
    message: str | None = None  # `{column}` stands for the row's value

    @property
    def constants(self) -> tuple[Scalar, ...]:
        """What a built-in rule compares its field with."""
        if self.range:
            return tuple(bound for bound in (self.range.min, self.range.max) if bound is not None)
        if self.regex_match:
            return (self.regex_match.pattern,)
        return self.accepted_values.values if self.accepted_values else ()


class DatasetRule(Rule):
    KINDS = ("unique", "null_ratio", "row_count", "freshness", "sql")

    unique: Annotated[Names, Field(min_length=1)] | None = None
    null_ratio: NullRatio | None = None
    row_count: RowCount | None = None
    freshness: Freshness | None = None
    severity: Literal["block", "warn"] = "block"


class Quality(Section):
    row_rules: tuple[RowRule, ...] = ()
    dataset_rules: tuple[DatasetRule, ...] = ()
