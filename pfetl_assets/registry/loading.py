"""Reads contracts from YAML. Faults are collected, so that one run reports them all."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from pfetl_assets import limits, shipped
from pfetl_assets.errors import UsageError
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.consistency import faults_within
from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.validation import faults_between, shipped_faults
from pfetl_assets.settings.section import faults_of

Document = dict[str, Any]
# A row missing from one of pfetl's own tables is a wrong figure, so they tolerate none unless they say so.
_SHIPPED_DEFAULTS = {"quarantine": {"max_ratio": 0}}

# Datasets are unique across layers too, because producers' parameters are named after them.
_UNIQUE = ("dataset", "extraction_attribute", "table")
_Loader: Any = type("_Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})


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
    refuse(list(faults_between(contracts, shipped_faults, _UNIQUE)))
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


def validated(data: Document, kind: type[Contract] = Contract) -> Contract:
    try:
        contract = kind.model_validate(data)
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


def read_yaml(path: Path) -> Any:
    try:
        if not path.is_relative_to(shipped.CONTRACTS):
            _refuse_excess(path)
        return yaml.load(path.read_bytes(), _Loader)
    except (yaml.YAMLError, ValueError) as error:  # a date such as 2024-02-30 raises ValueError
        raise UsageError(f"not valid YAML: {' '.join(str(error).split())}") from error


def _refuse_excess(path: Path) -> None:
    if path.stat().st_size > limits.CONFIG_BYTES:
        raise UsageError(f"it is larger than {limits.CONFIG_BYTES >> 20} MB.")
    aliases = depth = 0
    for event in yaml.parse(path.read_bytes(), _Loader):
        aliases += isinstance(event, yaml.AliasEvent)
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if aliases > limits.YAML_ALIASES:
            raise UsageError(f"it has more than {limits.YAML_ALIASES} aliases. Share fields with `include`.")
        if depth > limits.YAML_DEPTH:
            raise UsageError(f"it is nested more than {limits.YAML_DEPTH} deep.")


def _mapping(loader: yaml.SafeLoader, node: yaml.MappingNode) -> dict[Any, Any]:
    """Of a repeated key YAML keeps the last, which would silently drop a list of rules."""
    keys = [key.value for key, _ in node.value]
    for position, (key, _) in enumerate(node.value):
        if key.value in keys[:position]:
            raise UsageError(f"line {key.start_mark.line + 1}: `{key.value}` is given twice. Keep one.")
    return loader.construct_mapping(node, deep=True)


_Loader.add_constructor("tag:yaml.org,2002:map", _mapping)


_read_once = cache(read_yaml)
