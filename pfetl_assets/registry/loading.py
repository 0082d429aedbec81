"""Reads contracts from YAML. Faults are collected, so that one run reports them all."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pfetl_assets import shipped
from pfetl_assets.errors import UsageError
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.coherence import faults_within
from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.validation import faults_between
from pfetl_assets.registry.yaml_files import read_yaml
from pfetl_assets.settings.section import faults_of

Document = dict[str, Any]
# A row missing from one of pfetl's own tables is a wrong figure, so they tolerate none unless they say so.
_SHIPPED_DEFAULTS = {"quarantine": {"max_ratio": 0}}

_read_once = cache(read_yaml)


@cache
def shipped_registry() -> Registry:
    return load_registry(shipped.CONTRACTS)


def load_registry(folder: Path) -> Registry:
    """A Bronze contract may list the Silver tables that it `feeds`, so that a new source edits none of theirs."""
    fed: defaultdict[str, list[str]] = defaultdict(list)

    def read(path: Path) -> Contract:
        data = _SHIPPED_DEFAULTS | in_its_layer(document(path, [folder]), path)
        for table in data.pop("feeds", ()):
            fed[table].append(f"bronze.{data.get('dataset')}")
        if sources := fed.pop(str(data.get("dataset")), None):  # Bronze's folder is read first
            data["inputs"] = [*sources, *data.get("inputs", ())]
        return validated(data).read_from(path)

    contracts = read_folder(folder, read)
    refuse([f"{sources[0]} feeds {table}, which no contract declares." for table, sources in fed.items()])
    refuse(list(faults_between(contracts)))
    return Registry(contracts.values())


def read_folder(folder: Path, read: Callable[[Path], Contract], prefix: str = "") -> dict[str, Contract]:
    """By file name."""
    contracts, faults = {}, []
    for path in sorted((*folder.rglob("*.yaml"), *folder.rglob("*.yml"))):
        parts = path.relative_to(folder).parts
        if parts[0] == "fields" or any(part.startswith(".") for part in parts):
            continue
        name = prefix + "/".join(parts)
        try:
            contracts[name] = read(path)
        except UsageError as error:
            faults += [f"{name}: {line}" for line in str(error).splitlines()]
    refuse(faults)
    return contracts


def refuse(faults: Sequence[str]) -> None:
    if faults:
        raise UsageError("\n".join(faults))


def document(path: Path, folders: Sequence[Path]) -> Document:
    """The file's keys. Lists to `include` are looked for in the `fields` folder of each of `folders`."""
    data = read_yaml(path)
    if not isinstance(data, dict):
        raise UsageError("a contract is a mapping with at least a `dataset`.")
    refuse([f"`{key}` is empty. Give it a value or remove it." for key in _empty_keys(data)])
    return _with_included_fields(data, folders)


def in_its_layer(data: Document, path: Path) -> Document:
    if (layer := path.parent.name) not in LAYERS:
        return data
    if data.get("layer", layer) != layer:
        raise UsageError(f"a {data['layer']} table is outside its layer. Move it, or set `layer: {layer}`.")
    return data | {"layer": layer}


def validated(data: Document) -> Contract:
    try:
        contract = Contract.model_validate(data)
    except ValidationError as error:
        raise UsageError("\n".join(faults_of(error))) from error
    refuse(faults_within(contract))
    return contract


def _empty_keys(data: Document | list[Any], under: str = "") -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if value is None or value == "":
            yield f"{under}{key}"
        elif isinstance(value, dict | list) and key != "args":
            yield from _empty_keys(value, f"{under}{key}.")


def _with_included_fields(data: Document, folders: Sequence[Path]) -> Document:
    """Shared fields follow the contract's own. Ill-shaped values are left for validation to name."""
    names, model = data.get("include", []), data.get("model", {})
    if not isinstance(model, dict) or not isinstance(fields := model.get("fields", []), list):
        return data
    for name in names if isinstance(names, list) else [names]:
        fields = [*fields, *shared_fields(str(name), folders)]
    return data | {"model": model | {"fields": fields}}


def shared_fields(name: str, folders: Sequence[Path]) -> list[Any]:
    name = f"fields/{name}.yaml"
    try:
        path = next((folder / name for folder in folders if (folder / name).is_file()), None)
        shared = path and (_read_once if path.is_relative_to(shipped.CONTRACTS) else read_yaml)(path)
    except UsageError as error:
        raise UsageError(f"include: {name}: {error}") from error
    if not isinstance(shared, list):
        raise UsageError(f"include: {name} is missing, or is not a list of fields.")
    return shared
