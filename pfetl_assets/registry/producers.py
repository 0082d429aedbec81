"""Calls the function that a contract names.

It asks by parameter name: for an input by its dataset in lower case (`w_trades`, or `silver_w_trades`), and for
`settings`, `as_of` and the contract's `args`. `bronze` gives it all its Bronze inputs by dataset. `previous` gives
its own last rows, if the code and settings are the same, to spare work that stands. Meta's may ask for `run`.
"""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.parts import Producer

Function = Callable[..., Any]


def logic_of(contract: Contract) -> Producer:
    assert contract.external_logic, "only a contract that names a producer is asked for it"
    return contract.external_logic


def producer_file(contract: Contract) -> Path | None:
    logic = contract.external_logic
    return contract.file.parent / logic.path if logic and logic.path and contract.file else None


def import_producer(contract: Contract) -> Function:
    module, _, name = str(logic_of(contract).entrypoint).rpartition(":")
    function: Function = getattr(import_module(module), name)
    return function


def asks_for(contract: Contract, name: str) -> bool:
    return name in inspect.signature(import_producer(contract)).parameters


def input_names(contract: Contract) -> dict[str, str]:
    """Its inputs, by the names that they may be asked for under."""
    return {
        name: table
        for table in contract.inputs
        for name in (table.rpartition(".")[2].lower(), table.replace(".", "_").lower())
    }


def produce(contract: Contract, read: Callable[[str], Any], context: Mapping[str, Any]) -> Any:
    """`read` gives a table's frame by name; `context` holds the settings and the as-of date."""
    if asks_for(contract, "bronze"):
        tables = (table for table in contract.inputs if table.startswith("bronze."))
        context = {**context, "bronze": {table.removeprefix("bronze."): read(table) for table in tables}}
    return call(import_producer(contract), contract, input_names(contract), read, context)


def call(
    function: Function,
    contract: Contract,
    inputs: Mapping[str, str],
    read: Callable[[str], Any],
    context: Mapping[str, Any],
) -> Any:
    wanted = inspect.signature(function).parameters
    frames = {name: read(table) for name, table in inputs.items() if name in wanted}
    return function(
        **frames,
        **{name: value for name, value in context.items() if name in wanted} | logic_of(contract).args,
    )


def producer_faults(contract: Contract) -> Iterator[str]:
    if contract.external_logic is None:
        return
    try:
        function = import_producer(contract)
        inspect.signature(function)  # refuses what is no function
    except Exception as error:  # noqa: BLE001 (importing runs the module, which may raise anything)
        yield import_fault(contract, error)
        return
    offered = {"settings", "as_of", "bronze", *(["run"] if contract.layer == "meta" else [])}
    yield from parameter_faults(function, contract, {*offered, *input_names(contract)})


def import_fault(contract: Contract, error: Exception) -> str:
    return f"the producer {logic_of(contract).name} does not import: {error}"


def parameter_faults(function: Function, contract: Contract, offered: Collection[str]) -> Iterator[str]:
    logic = logic_of(contract)
    for name, parameter in inspect.signature(function).parameters.items():
        is_needed = parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD
        if is_needed and name not in offered and name not in logic.args:
            yield f"the producer {logic.name} takes `{name}`, which is not among its inputs or args."
