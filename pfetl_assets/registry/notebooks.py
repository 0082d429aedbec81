"""Runs a Jupyter notebook's code in this process, so that frames pass without a kernel or a file between."""

import json
from collections.abc import Mapping
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from pfetl_assets.errors import PfetlError

_RESULT = "result"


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
