"""Turns a contract's row rules into named Boolean SQL, each with the message for a row that fails it."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.ddl import literal, quoted
from pfetl_assets.registry.fields import Column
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


def unreadable_flag(field: str) -> str:
    """The column in which an engine marks the values that failed their cast."""
    return f"__unreadable_{field}"


def found_flag(rule: RowRule) -> str:
    """The column in which an engine marks the rows whose reference exists."""
    return f"__found_{rule.label}"


def type_check(column: Column) -> Check:
    message = f'{column.name} "{{{column.name}}}" is not {_EXPECTED[column.column_type.name]}.'
    return Check(f"{column.name}_type", f"NOT {quoted(unreadable_flag(column.name))}", message)


def required_check(column: Column) -> Check:
    return Check(f"{column.name}_required", f"{quoted(column.name)} IS NOT NULL", f"{column.name} is empty.")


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
        sql, fault = f"{column} ~ {literal(rule.regex_match.pattern)}", "does not have the expected form"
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
