"""Runs the user's function or notebook. A notebook finds a function's parameters as variables."""

import inspect
import json
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from pfetl_assets.errors import PfetlError
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.producers import (
    Function,
    call,
    import_fault,
    import_producer,
    input_names,
    logic_of,
    parameter_faults,
    producer_file,
)
from pfetl_assets.shipped import fingerprint

_RESULT = "result"


def run_own_producer(contract: Contract, read: Callable[[str], Any], context: Mapping[str, Any]) -> Any:
    with as_the_users_code(contract):
        if (logic := logic_of(contract)).type == "python":
            function = _function(contract)
            return call(function, contract, _inputs(contract, function), read, context)
        variables = {name: read(table) for name, table in input_names(contract).items()} | dict(context)
        return run_notebook(Path(str(producer_file(contract))), variables, logic.args, logic.entrypoint)


def own_producer_faults(contract: Contract, context: Collection[str]) -> Iterator[str]:
    if contract.external_logic is None:
        return
    try:
        if contract.external_logic.type == "notebook":
            notebook_cells(Path(str(producer_file(contract))))
            return
        function = _function(contract)
        inputs = _inputs(contract, function)
    except Exception as error:  # noqa: BLE001 (importing runs the module, which may raise anything)
        yield import_fault(contract, error)
        return
    yield from parameter_faults(function, contract, {*context, *inputs})


def may_use_the_date(contract: Contract) -> bool:
    logic = contract.external_logic
    return bool(
        logic and (logic.type == "notebook" or "as_of" in inspect.signature(_function(contract)).parameters)
    )


def _function(contract: Contract) -> Function:
    file = producer_file(contract)
    return (
        getattr(_module_from(file), str(logic_of(contract).entrypoint)) if file else import_producer(contract)
    )


def _inputs(contract: Contract, function: Function) -> dict[str, str]:
    """A sole input also goes to the first parameter, whatever its name."""
    names, parameters = input_names(contract), inspect.signature(function).parameters
    first = next(iter(parameters), None)
    is_free = (
        first not in (None, "settings", "as_of", *logic_of(contract).args) and not names.keys() & parameters
    )
    return {str(first): contract.inputs[0]} if len(contract.inputs) == 1 and is_free else names


def _module_from(file: Path) -> ModuleType:
    """Read afresh and never cached, since a long-lived process must see each edit."""
    module = ModuleType(f"pfetl_own_{fingerprint(file)}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    with redirect_stdout(sys.stderr):
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


@contextmanager
def as_the_users_code(contract: Contract) -> Iterator[None]:
    """What it prints must not spoil `--json`, and what it raises is told with its own file and line."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except PfetlError:
        raise
    except (Exception, SystemExit) as error:
        file = str(producer_file(contract))
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(file)]
        place = f" at{frames[-1].filename.removeprefix(file)} line {frames[-1].lineno}" if frames else ""
        what = f"{type(error).__name__}: {error}"
        raise PfetlError(f"{contract.table}: {logic_of(contract).name} failed{place}: {what}") from error


class Cell(NamedTuple):
    code: CodeType
    sets_defaults: bool  # it is tagged `parameters`, as for Papermill


def notebook_cells(path: Path) -> list[Cell]:
    """Raises `SyntaxError` for a line that only IPython understands, such as `%pip`."""
    return [
        Cell(
            compile("".join(cell["source"]), f"{path} cell {number},", "exec"),
            "parameters" in cell.get("metadata", {}).get("tags", ()),
        )
        for number, cell in enumerate(json.loads(path.read_bytes())["cells"], start=1)
        if cell["cell_type"] == "code"
    ]


def run_notebook(path: Path, inputs: Mapping[str, Any], args: Mapping[str, Any], result: str | None) -> Any:
    variables = {"__name__": "__main__", "display": print, **inputs, **args}
    for cell in notebook_cells(path):
        exec(cell.code, variables)
        if cell.sets_defaults:
            variables.update(inputs, **args)
    if (name := result or _RESULT) not in variables:
        raise PfetlError(f"{path.name} must leave its rows in a variable named `{name}`.")
    return variables[name]
