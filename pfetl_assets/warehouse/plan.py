"""Which tables a run publishes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract

STATEMENTS = "statements"  # the extraction attribute of the table in which every file has one row


@dataclass(frozen=True)
class Plan:
    contracts: list[Contract]  # in publication order
    artifacts: set[str]  # the pending artifacts that Bronze takes in, renews or lets go
    as_of: date
    rebuild: bool  # whether Bronze starts empty
    # The tables that stand as the last run made them, from the same code, contracts and settings.
    reusable: frozenset[str] = frozenset()
    is_same_day: bool = False  # whether that run had this as-of date


def make_plan(
    registry: Registry,
    selection: Collection[str],
    pending: Mapping[str, set[str]],
    as_of: date,
    *,
    rebuild: bool,
) -> Plan:
    """The selection, the Bronze tables that share a pending file with it, all that is downstream, and Meta.

    An empty selection means everything.
    """
    bronze = {
        contract.extraction_attribute or contract.table: contract.table
        for contract in registry.layer("bronze")
    }
    tables = set(selection if selection and not rebuild else registry.tables)
    waiting = {id_: {bronze[name] for name in names if name in bronze} for id_, names in pending.items()}
    # Every file has a row among the statements, so only selecting that table brings them all in.
    artifacts = set(waiting) if bronze[STATEMENTS] in tables else set()
    while ready := {id_ for id_, own in waiting.items() if own & tables or id_ in artifacts}:
        tables.update(*(waiting.pop(id_) for id_ in ready))
        artifacts |= ready
    tables |= {bronze[STATEMENTS]} if artifacts else set()
    tables = registry.downstream(tables)
    contracts = [contract for contract in registry if contract.table in tables or contract.layer == "meta"]
    return Plan(contracts, artifacts, as_of, rebuild)
