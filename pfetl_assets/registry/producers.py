"""Calls the function that a contract names.

A producer asks by parameter name: for an input by its dataset in lower case (`w_trades`), and for
`settings`, `as_of` and the contract's `args`. It gets nothing else. Meta describes the run itself, so its
producers may also ask for `run`.
"""

import inspect
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from pfetl_assets.registry.contract import Contract


def import_producer(entrypoint: str) -> Callable[..., Any]:
    module, _, name = entrypoint.partition(":")
    function: Callable[..., Any] = getattr(import_module(module), name)
    return function


def arguments_offered(contract: Contract) -> set[str]:
    args = contract.external_logic.args if contract.external_logic else {}
    return {"settings", "as_of", *args, *_inputs(contract), *(["run"] if contract.layer == "meta" else [])}


def produce(contract: Contract, read: Callable[[str], Any], context: Mapping[str, Any]) -> Any:
    """`read` gives a table's frame by name; `context` holds the settings and the as-of date."""
    assert contract.external_logic, "validation refuses a contract without a producer"
    function = import_producer(contract.external_logic.entrypoint)
    wanted = inspect.signature(function).parameters
    frames = {name: read(table) for name, table in _inputs(contract).items() if name in wanted}
    values = {
        name: value for name, value in {**context, **contract.external_logic.args}.items() if name in wanted
    }
    return function(**frames, **values)


def _inputs(contract: Contract) -> dict[str, str]:
    return {table.partition(".")[2].lower(): table for table in contract.inputs}
