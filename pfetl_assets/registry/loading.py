"""Reads contracts from YAML. Faults are collected, so that one run reports them all."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pfetl_assets import shipped
from pfetl_assets.errors import UsageError
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.validation import faults_between
from pfetl_assets.registry.yaml_files import read_yaml
from pfetl_assets.settings.section import faults_of

# A row missing from one of pfetl's own tables is a wrong figure, so they tolerate none unless they say so.
_OWN_DEFAULTS = {"quarantine": {"max_ratio": 0}}


@cache
def shipped_registry() -> Registry:
    return load_registry(shipped.CONTRACTS)


def load_registry(folder: Path) -> Registry:
    contracts: dict[str, Contract] = {}
    faults = []
    for path in sorted(folder.rglob("*.yaml")):
        name = path.relative_to(folder).as_posix()
        if name.startswith("fields/"):
            continue
        try:
            contracts[name] = _read_contract(path, folder).read_from(path)
        except UsageError as error:
            faults += [f"{name}: {line}" for line in str(error).splitlines()]
    if faults := faults or list(faults_between(contracts)):
        raise UsageError("\n".join(faults))
    return Registry(contracts.values())


def _read_contract(path: Path, folder: Path) -> Contract:
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise UsageError("a contract is a mapping with at least a `dataset`.")
    if empty := list(_empty_keys(data)):
        raise UsageError("\n".join(f"`{key}` is empty. Give it a value or remove it." for key in empty))
    if (layer := path.parent.name) in LAYERS and data.setdefault("layer", layer) != layer:
        raise UsageError(f"a {data['layer']} table is outside its layer. Move it, or set `layer: {layer}`.")
    try:
        return Contract.model_validate(_OWN_DEFAULTS | _with_included_fields(data, folder))
    except ValidationError as error:
        raise UsageError("\n".join(faults_of(error))) from error


def _empty_keys(data: dict[str, Any] | list[Any], under: str = "") -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if value is None or value == "":
            yield f"{under}{key}"
        elif isinstance(value, dict | list):
            yield from _empty_keys(value, f"{under}{key}.")


def _with_included_fields(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Shared fields follow the contract's own. Ill-shaped values are left for validation to name."""
    names, model = data.get("include", []), data.get("model", {})
    if not isinstance(model, dict) or not isinstance(fields := model.get("fields", []), list):
        return data
    for name in names if isinstance(names, list) else [names]:
        fields = [*fields, *_shared_fields(folder, f"fields/{name}.yaml")]
    return data | {"model": model | {"fields": fields}}


def _shared_fields(folder: Path, name: str) -> list[Any]:
    try:
        shared = read_yaml(folder / name) if (folder / name).is_file() else None
    except UsageError as error:
        raise UsageError(f"include: {name}: {error}") from error
    if not isinstance(shared, list):
        raise UsageError(f"include: {name} is missing, or is not a list of fields.")
    return shared
