"""The user's contracts: those of a home, which join pfetl's, and one that stands alone for `pfetl gate`."""

import os
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import ClassVar

from pfetl_assets import shipped
from pfetl_assets.datasets.producers import own_producer_faults
from pfetl_assets.datasets.sql_checks import sql_faults
from pfetl_assets.errors import UsageError
from pfetl_assets.registry import loading
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import WORKING
from pfetl_assets.registry.loading import Document, refuse, validated
from pfetl_assets.registry.validation import Tables, faults_between, order_faults
from pfetl_assets.wording import suggestion


def with_own_contracts(registry: Registry, folder: Path) -> Registry:
    own = loading.read_folder(folder, lambda path: _in_home(path, folder), prefix=f"{folder.name}/")
    if not own:
        return registry
    placed = _placed(own, registry)
    refuse(list(faults_between(placed, _faults, ["table"], registry)))
    return Registry([*registry, *placed.values()])


def lone_contract(path: Path, environment: str | None = None) -> Contract:
    """With the overrides of the environment, which `PFETL_ENV` names if the caller does not."""
    try:
        data = loading.document(path, [path.parent, path.parent.parent, shipped.CONTRACTS])
        contract = _checked(data)
        name = environment or (os.environ.get("PFETL_ENV") if contract.environments else None)
        if name and name not in contract.environments:
            known = ", ".join(contract.environments) or "none"
            raise UsageError(
                f"there is no environment `{name}`.{suggestion(name, contract.environments)} It has {known}."
            )
        return (_checked(_in_environment(data, name)) if name else contract).read_from(path)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from error
    except UsageError as error:
        raise UsageError("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from error


def _checked(data: Document) -> Contract:
    contract = validated(data, Dataset)
    refuse(list(sql_faults(contract)))
    for name in contract.environments:
        try:
            _checked(_in_environment(data, name))
        except UsageError as error:
            raise UsageError(f"environments.{name}: {error}") from error
    return contract


def _in_environment(data: Document, name: str) -> Document:
    """`path` and `format` are short for those of `server`."""
    overrides = dict(data["environments"][name])
    server = {key: overrides.pop(key) for key in ("path", "format") if key in overrides}
    merged = _merged(_merged(data, overrides), {"server": server} if server else {})
    return merged | {"environments": {}}


def _merged(base: Document, overrides: Document) -> Document:
    both = {
        key for key, value in overrides.items() if isinstance(value, dict) and isinstance(base.get(key), dict)
    }
    return base | overrides | {key: _merged(base[key], overrides[key]) for key in both}


def _in_home(path: Path, folder: Path) -> Contract:
    data = loading.in_its_layer(loading.document(path, [folder, shipped.CONTRACTS]), path)
    data = {"layer": "bronze" if "source" in data else "silver"} | data
    if isinstance(source := data.get("source"), dict) and source.get("load_mode") == "incremental":
        data = {"materialization": {"strategy": "append"}} | data
    contract = _checked(data)
    logic = contract.external_logic
    if logic and logic.path and not (path.parent / logic.path).resolve().is_relative_to(folder.resolve()):
        raise UsageError(
            f"keep {logic.path} inside {folder.name}/, where snapshots and runs look for changes."
        )
    if not (contract.query or logic):  # each row is one row of a file
        provenance = loading.shared_fields("source_row", [shipped.CONTRACTS])
        fields = [*data["model"]["fields"], *(f for f in provenance if f["name"] not in contract.types)]
        unknown = "keep" if contract.keeps_unknown_fields else contract.model.unknown_fields
        contract = validated(data | {"model": {"fields": fields, "unknown_fields": unknown}}, Dataset)
    return contract.read_from(path)


def _faults(contract: Contract, tables: Tables) -> Iterator[str]:
    if contract.layer == "meta":
        yield "the meta layer is pfetl's. Use bronze, silver or gold."
    elif contract.extraction_attribute or contract.sync_category:
        yield "extraction_attribute and sync_category are for pfetl's readers. Use `source: {path: ...}`."
    elif contract.source and (contract.layer != "bronze" or contract.inputs):
        yield "`source` is for a Bronze table without inputs. Set `layer: bronze`, and read it from Silver."
    elif contract.layer == "bronze" and not contract.source:
        yield "a Bronze table needs `source: {path: ...}`, which names its files in the inbox."
    elif not (contract.source or contract.query or contract.external_logic or len(contract.inputs) == 1):
        yield "nothing makes its rows. Give it one input, a `sql` step or `external_logic`."
    yield from order_faults(contract, tables, [contract.layer])
    yield from own_producer_faults(contract, ("settings", "as_of"))


def _placed(own: Mapping[str, Contract], registry: Registry) -> dict[str, Contract]:
    """A contract without a publication order follows pfetl's tables and all that it reads."""
    files = {contract.table.lower(): name for name, contract in own.items()}
    reads = {
        name: {files[table.lower()] for table in contract.tables_read if table.lower() in files}
        for name, contract in own.items()
    }
    last = max(contract.publication_order or 0 for contract in registry)
    orders: dict[str, int] = {}
    try:
        for name in TopologicalSorter(reads).static_order():
            given = own[name].publication_order
            orders[name] = max([last, *map(orders.__getitem__, reads[name])]) + 1 if given is None else given
    except CycleError as error:
        circle = error.args[1][::-1]
        tables = " reads ".join(own[name].table for name in circle)
        raise UsageError(f"{circle[0]}: the inputs go round in a circle: {tables}.") from error
    return {name: own[name].model_copy(update={"publication_order": orders[name]}) for name in own}


class Dataset(Contract):
    _mark: ClassVar[str] = WORKING  # a user's `_id` is content
    origin: ClassVar[str] = "own"

    @property
    def is_working(self) -> bool:
        return False

    @property
    def is_pure(self) -> bool:
        """Its code may read a clock or a file."""
        return False

    @property
    def promised_columns(self) -> dict[str, str]:
        return {name: kind.sql for name, kind in self.types.items() if not name.startswith("_")}
