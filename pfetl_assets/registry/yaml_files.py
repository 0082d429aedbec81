"""Reads YAML strictly, and refuses a file that would take long to expand."""

from pathlib import Path
from typing import Any

import yaml

from pfetl_assets import limits, shipped
from pfetl_assets.errors import UsageError

_Loader: Any = type("_Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})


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
