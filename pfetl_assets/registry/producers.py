"""Calls the function or runs the notebook that a contract names.

A function asks by parameter name: for an input by its dataset in lower case (`w_trades`, or `silver_w_trades`),
and for `settings`, `as_of` and the contract's `args`. It gets nothing else. Meta describes the run itself, so
its producers may also ask for `run`. A notebook finds the same names as variables.

One of pfetl's own producers may ask for `bronze`, its Bronze inputs by dataset, and so need not name them.
It may also take `previous`, its last rows if the code and settings are the same, to spare work that stands.
"""

import inspect
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from pfetl_assets.errors import PfetlError
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.notebooks import notebook_cells, run_notebook
from pfetl_assets.registry.parts import Producer
from pfetl_assets.shipped import fingerprint


def producer_file(contract: Contract) -> Path | None:
    logic = contract.external_logic
    return contract.file.parent / logic.path if logic and logic.path and contract.file else None


def import_producer(contract: Contract) -> Callable[..., Any]:
    module, _, name = str(_logic(contract).entrypoint).rpartition(":")
    file = producer_file(contract)
    function: Callable[..., Any] = getattr(_module_from(file) if file else import_module(module), name)
    return function


def producer_faults(contract: Contract, context: Collection[str] = ("settings", "as_of")) -> Iterator[str]:
    if (logic := contract.external_logic) is None:
        return
    try:
        if logic.type == "notebook":
            notebook_cells(Path(str(producer_file(contract))))
            return
        parameters = inspect.signature(import_producer(contract)).parameters
    except Exception as error:  # noqa: BLE001 (importing runs the module, which may raise anything)
        yield f"the producer {logic.name} does not import: {error}"
        return
    offered = {*context, *logic.args, *_inputs(contract, parameters)}
    offered |= {"run"} if contract.layer == "meta" else set()
    offered |= set() if contract.is_own else {"bronze"}
    for name, parameter in parameters.items():
        is_needed = parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD
        if is_needed and name not in offered:
            yield f"the producer {logic.name} takes `{name}`, which is not among its inputs or args."


def produce(contract: Contract, read: Callable[[str], Any], context: Mapping[str, Any]) -> Any:
    """`read` gives a table's frame by name; `context` holds the settings and the as-of date."""
    if not contract.is_own:
        return _call(contract, read, context)
    with as_the_users_code(contract):
        if (logic := _logic(contract)).type == "python":
            return _call(contract, read, context)
        variables = {name: read(table) for name, table in _inputs(contract, {}).items()} | dict(context)
        return run_notebook(Path(str(producer_file(contract))), variables, logic.args, logic.entrypoint)


def asks_for(contract: Contract, name: str) -> bool:
    return name in inspect.signature(import_producer(contract)).parameters


def _call(contract: Contract, read: Callable[[str], Any], context: Mapping[str, Any]) -> Any:
    function, args = import_producer(contract), _logic(contract).args
    wanted = inspect.signature(function).parameters
    frames = {name: read(table) for name, table in _inputs(contract, wanted).items() if name in wanted}
    if "bronze" in wanted and not contract.is_own:
        tables = (table for table in contract.inputs if table.startswith("bronze."))
        frames["bronze"] = {table.removeprefix("bronze."): read(table) for table in tables}
    return function(**frames, **{name: value for name, value in context.items() if name in wanted} | args)


def _logic(contract: Contract) -> Producer:
    assert contract.external_logic, "only a contract that names a producer is asked for it"
    return contract.external_logic


def _inputs(contract: Contract, parameters: Mapping[str, inspect.Parameter]) -> dict[str, str]:
    """Tables by the names that they may be asked for under. A sole input also goes to the first parameter."""
    names = {
        name: table
        for table in contract.inputs
        for name in (table.rpartition(".")[2].lower(), table.replace(".", "_").lower())
    }
    first = next(iter(parameters), None)
    is_free = (
        first not in (None, "settings", "as_of", *_logic(contract).args) and not names.keys() & parameters
    )
    return (
        {str(first): contract.inputs[0]}
        if contract.is_own and len(contract.inputs) == 1 and is_free
        else names
    )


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
        raise PfetlError(f"{contract.table}: {_logic(contract).name} failed{place}: {what}") from error
