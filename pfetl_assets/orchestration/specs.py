"""A Dagster asset, with its checks, for each contract."""

import dagster as dg

from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract

IO_MANAGER = "warehouse"
CONTRACT_CHECK = "contract"


def asset_key(contract: Contract) -> dg.AssetKey:
    return dg.AssetKey([contract.layer, contract.dataset.lower()])


def asset_spec(contract: Contract, registry: Registry) -> dg.AssetSpec:
    return dg.AssetSpec(
        asset_key(contract),
        deps=[asset_key(source) for source in registry.dependencies(contract)],
        description=f"{contract.description}\n\nGrain: {contract.grain}.",
        group_name=contract.layer,
        kinds={"duckdb"},
        skippable=True,
        code_version=contract.version,
        tags={"domain": contract.domain} if contract.domain.isidentifier() else {},
        metadata={
            "grain": contract.grain,
            "dagster/table_name": contract.table,
            "dagster/column_schema": _column_schema(contract),
        },
    ).with_io_manager_key(IO_MANAGER)


def _column_schema(contract: Contract) -> dg.TableSchema:
    return dg.TableSchema(
        [
            dg.TableColumn(
                column.name,
                column.column_type.sql,
                description=column.description or None,
                constraints=dg.TableColumnConstraints(nullable=not contract.is_required(column)),
            )
            for column in contract.columns
        ]
    )


def check_specs(contract: Contract) -> list[dg.AssetCheckSpec]:
    """Each check costs events in every run, so ordinary rules share one. Bronze is text, and has no rules."""
    if contract.layer in ("bronze", "meta"):
        return []
    key = asset_key(contract)
    shared = "Types, required fields, keys, references and rules hold, and every row is accounted for."
    return [
        dg.AssetCheckSpec(CONTRACT_CHECK, asset=key, blocking=True, description=shared),
        *(
            dg.AssetCheckSpec(
                rule.label, asset=key, blocking=rule.severity == "block", description=rule.description
            )
            for rule in contract.named_checks
        ),
    ]
