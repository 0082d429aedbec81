"""A home's registry: pfetl's contracts and the user's own."""

from collections.abc import Iterator, Mapping

from pfetl_assets.control.plane import open_control
from pfetl_assets.datasets.loading import Dataset, with_own_contracts
from pfetl_assets.home import Home
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.loading import refuse, shipped_registry
from pfetl_assets.warehouse.freshness import own_files_fingerprint
from pfetl_assets.warehouse.receipts import Receipt, stored_receipts


def home_registry(home: Home) -> Registry:
    """Raises `UsageError` with every fault that can be told without reading data."""
    own_files = own_files_fingerprint(home)
    registry = Registry(with_own_contracts(shipped_registry(), home.contracts), own_files)
    if own := [contract for contract in registry if isinstance(contract, Dataset)]:
        with open_control(home) as control:
            receipts = stored_receipts(control)
        faults = ((c, fault) for c in own for fault in _breaking_changes(c, receipts))
        refuse([f"{_file_name(contract, home)}: {fault}" for contract, fault in faults])
    return registry


def _file_name(contract: Contract, home: Home) -> str:
    return contract.file.relative_to(home.path).as_posix() if contract.file else contract.table


def _breaking_changes(contract: Contract, receipts: Mapping[str, Receipt]) -> Iterator[str]:
    published = receipts[contract.table].shape if contract.table in receipts else None
    if published is None or contract.major_version > published.major_version:
        return
    for name, was in published.columns.items():
        kind = contract.types.get(name)
        if kind is None or kind.sql != was:
            change = f"changes from {was} to {kind.sql}" if kind else "is removed"
            yield (
                f"the published column `{name}` {change}, which would break what reads it. "
                f"If you mean it, set `version: {published.major_version + 1}.0.0`."
            )
