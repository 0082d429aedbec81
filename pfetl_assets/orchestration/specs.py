"""A Dagster asset, with its checks, for each contract."""

from datetime import timedelta

import dagster as dg

from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.producers import import_producer, producer_file

IO_MANAGER, OP_NAME = "warehouse", "publish_warehouse"
CONTRACT_CHECK = "contract"
# The market assets whose replies each Bronze table takes in, by its extraction attribute.
_FETCHED_INTO: dict[str | None, tuple[str, ...]] = {
    "fund_navs_raw": ("navs",),
    "yahoo_closes_raw": ("shares", "benchmarks"),
    "currency_fx_raw": ("fx",),
    "sbi_rates_raw": ("fx",),
}
_DAILY = dg.FreshnessPolicy.time_window(warn_window=timedelta(hours=36), fail_window=timedelta(days=7))


def market_key(name: str) -> dg.AssetKey:
    return dg.AssetKey(["market", name])


def asset_key(contract: Contract) -> dg.AssetKey:
    return dg.AssetKey([contract.layer, contract.dataset.lower()])


def asset_spec(contract: Contract, registry: Registry) -> dg.AssetSpec:
    return dg.AssetSpec(
        asset_key(contract),
        deps=[
            *map(asset_key, registry.dependencies(contract)),
            *map(market_key, _FETCHED_INTO.get(contract.extraction_attribute, ())),
        ],
        freshness_policy=_DAILY if contract.layer == "gold" else None,
        description=contract.description + (contract.grain and f"\n\nGrain: {contract.grain}."),
        group_name=contract.layer,
        kinds={"duckdb"},
        skippable=True,
        code_version=contract.version,
        tags={"domain": contract.domain}
        if contract.domain.isidentifier() and contract.domain.isascii()
        else {},
        metadata={
            "grain": contract.grain,
            "dagster/table_name": contract.table,
            "dagster/column_schema": _column_schema(contract),
            "dagster/code_references": _code_references(contract),
        },
    ).with_io_manager_key(IO_MANAGER)


def _code_references(contract: Contract) -> dg.CodeReferencesMetadataValue:
    places = (
        [dg.LocalFileCodeReference(file_path=str(contract.file), label="Contract")] if contract.file else []
    )
    if file := producer_file(contract):
        places.append(dg.LocalFileCodeReference(file_path=str(file), label="Producer"))
    elif contract.external_logic:
        code = import_producer(contract).__code__
        places.append(
            dg.LocalFileCodeReference(
                file_path=code.co_filename, line_number=code.co_firstlineno, label="Producer"
            )
        )
    return dg.CodeReferencesMetadataValue(code_references=[*places])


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
    """Each check costs events in every run, so ordinary rules share one. pfetl's Bronze has no rules."""
    if contract.extraction_attribute or (contract.layer == "meta" and not contract.named_checks):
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
