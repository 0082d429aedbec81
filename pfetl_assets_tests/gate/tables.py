"""A contract and its rows in one call."""

import polars as pl

from pfetl_assets.gate.frames import gate
from pfetl_assets.gate.verdict import ERRORS
from pfetl_assets.registry.contract import Contract


def contract_of(fields, *, rules=(), dataset_rules=(), steps=(), unknown="drop", **keys):
    """`fields` maps names to types; a trailing ! makes one required."""
    declared = [
        {"name": name, "type": kind.rstrip("!"), "required": kind.endswith("!")}
        for name, kind in fields.items()
    ]
    return Contract(
        dataset=keys.pop("dataset", "orders"),
        model={"fields": declared, "unknown_fields": unknown},
        quality={"row_rules": rules, "dataset_rules": dataset_rules},
        transformations=steps,
        **keys,
    )


def gated(fields, columns, parents=None, **keys):
    return gate(contract_of(fields, **keys), pl.DataFrame(columns), (parents or {}).__getitem__)


def reasons(result):
    return result.bad[ERRORS].to_list()


def said(result, severity):
    return [offence.message for found in result.verdict.with_severity(severity) for offence in found.examples]
