"""Turns a contract's row rules into named Boolean SQL, each with the message for a row that fails it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from pfetl_assets.gate import casts
from pfetl_assets.gate.rows import Rows
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import literal, quoted
from pfetl_assets.registry.fields import RAGGED, WORKING
from pfetl_assets.registry.rules import Bounds, RowRule, Scalar

_EXPECTED = {
    "int": "a whole number",
    "long": "a whole number",
    "double": "a number",
    "decimal": "a number, or is too large",
    "boolean": "true or false",
    "date": "a date",
    "timestamp": "a date and time",
    "string": "text",
}


@dataclass(frozen=True)
class Check:
    name: str
    sql: str  # a row fails if this is false or NULL
    message: str  # `{column}` stands for the row's value
    severity: Literal["quarantine", "block", "warn"] = "quarantine"
    is_required: bool = False  # whether it stands for a field's `required`

    @property
    def flag(self) -> str:
        """The column that marks the rows that fail."""
        return f"{WORKING}fails_{self.name}"


RAGGED_CHECK = Check("whole_row", f"NOT {quoted(RAGGED)}", "The row has more or fewer cells than the header.")


def found_flag(rule: RowRule) -> str:
    """The column that marks the rows whose reference exists."""
    return f"{WORKING}found_{rule.label}"


def field_checks(contract: Contract, rows: Rows, names: Collection[str]) -> list[Check]:
    """That each value was of its type, and that the required ones are there."""
    readable = [
        Check(f"{name}_type", f"NOT {failed}", f'{name} "{{{name}}}" is not {_EXPECTED[kind.name]}.')
        for name, failed in casts.unreadable(rows).items()
        if name in names and (kind := rows.types[name])
    ]
    present = [
        Check(
            f"{name}_required",
            f"{quoted(casts.raw_column(rows, name))} IS NOT NULL",
            f"{name} is empty.",
            is_required=True,
        )
        for column in contract.columns
        if (name := column.name) in names and contract.is_required(column)
    ]
    return readable + present


def rule_checks(contract: Contract) -> list[Check]:
    checks = []
    for rule in contract.quality.row_rules:
        sql, message = _condition(rule)
        checks.append(Check(rule.label, sql, rule.message or message, rule.severity))
    return checks


def _condition(rule: RowRule) -> tuple[str, str]:
    if rule.sql is not None:
        return rule.sql, f"{rule.label} does not hold: {rule.sql}".replace("{", "(").replace("}", ")")
    (field,) = rule.fields
    column = quoted(field)
    if rule.not_null:
        return f"{column} IS NOT NULL", f"{field} is empty."
    if rule.regex_match:
        sql = f"regexp_matches({column}, {literal(rule.regex_match.pattern)})"
        fault = "does not have the expected form"
    elif rule.range:
        bounds = ((">=", rule.range.min), ("<=", rule.range.max))
        sql = " AND ".join(
            f"{column} {sign} {_constant(bound)}" for sign, bound in bounds if bound is not None
        )
        fault = f"is not {described(rule.range)}"
    elif rule.accepted_values:
        sql = f"{column} IN ({', '.join(map(_constant, rule.accepted_values.values))})"
        fault = f"is not one of {', '.join(map(str, rule.accepted_values.values))}"
    else:
        assert rule.references
        sql, fault = quoted(found_flag(rule)), f"is not in {rule.references.table}"
    # These rules judge a value; whether there must be one is for `required` to say.
    return f"{column} IS NULL OR ({sql})", f'{field} "{{{field}}}" {fault}.'


def described(bounds: Bounds) -> str:
    if bounds.min is not None and bounds.max is not None:
        return f"between {bounds.min} and {bounds.max}"
    return f"at least {bounds.min}" if bounds.max is None else f"at most {bounds.max}"


def _constant(value: Scalar) -> str:
    if isinstance(value, date):
        return f"DATE '{value}'"
    return literal(value) if isinstance(value, str) else str(value).upper()
