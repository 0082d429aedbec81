"""Faults between the parts of one contract."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import parse_type

# What a rule may compare each type of field with; the other types take numbers.
_CONSTANTS: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "boolean": (bool,),
    "date": (date,),
    "timestamp": (date,),
}


def faults_within(contract: Contract) -> list[str]:
    return list(_names(contract)) or [*_rules(contract), *_steps(contract), *_strategy(contract)]


def _names(contract: Contract) -> Iterator[str]:
    rules = (*contract.quality.row_rules, *contract.quality.dataset_rules)
    names = [column.name for column in contract.columns]
    for what, labels in (("field", names), ("rule", [rule.label for rule in rules])):
        for label, count in Counter(label.lower() for label in labels).items():
            if count > 1:
                yield f"the {what} `{label}` is declared twice."
    for name in dict.fromkeys((*contract.stored_key, *(field for rule in rules for field in rule.fields))):
        if name not in names:
            yield f"`{name}` is used in a key or rule and is not among the fields."


def _rules(contract: Contract) -> Iterator[str]:
    for rule in contract.quality.row_rules:
        for constant in rule.constants:
            kind = contract.types[rule.fields[0]].name
            if type(constant) not in _CONSTANTS.get(kind, (int, float)):
                yield (
                    f"the rule `{rule.label}` compares a {kind} field with {constant!r}. "
                    "Quote text, and leave numbers and dates unquoted."
                )
    whole = contract.quality.dataset_rules
    for early in (*contract.quality.row_rules, *(rule for rule in whole if rule.null_ratio)):
        for name in contract.later_fields.intersection(early.fields):
            yield f"the rule `{early.label}` cannot judge `{name}`, which is made after the row rules."
    for fresh in (rule.freshness for rule in whole if rule.freshness):
        if contract.types[fresh.field].name not in ("date", "timestamp"):
            yield f"freshness needs a date or a timestamp, and `{fresh.field}` is neither."


def _steps(contract: Contract) -> Iterator[str]:
    kinds = [step.kind for step in contract.transformations]
    if "sql" in kinds[1:]:
        yield "`sql` makes the rows, so there is one such step, and it comes first."
    if sum(map(bool, (contract.query, contract.external_logic, contract.source))) > 1:
        yield "the rows come from one of `source`, `external_logic` and a `sql` step. Keep one."
    leading = kinds.count("sql") + kinds.count("rename")
    if "rename" in kinds[leading:]:
        yield "put `rename` before the other transformations, and use the new names in them."
    for step in contract.transformations:
        for name, kind in (step.cast or {}).items():
            if contract.types.get(name, parse_type(kind)) != parse_type(kind):
                yield f"`{name}` is cast to {kind}, which is not the type that it is declared with."


def _strategy(contract: Contract) -> Iterator[str]:
    strategy, scd2 = contract.materialization.strategy, contract.materialization.scd2
    if strategy in ("merge", "scd2") and not contract.primary_key:
        yield f"`strategy: {strategy}` needs a primary_key."
    if scd2 and contract.types[scd2.timestamp_field].name not in ("date", "timestamp"):
        yield f"the timestamp_field `{scd2.timestamp_field}` must be a date or a timestamp."
    if scd2 and scd2.timestamp_field in contract.primary_key:
        yield f"leave `{scd2.timestamp_field}` out of the primary_key, which names what has the versions."
    if contract.source and contract.source.load_mode == "incremental" and strategy == "overwrite":
        yield "an incremental load adds rows: set the strategy to append, merge or scd2."
