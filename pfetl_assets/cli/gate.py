"""`gate`."""

from pathlib import Path

import click

from pfetl_assets import api
from pfetl_assets.cli import terminal
from pfetl_assets.errors import UsageError
from pfetl_assets.wording import grouped


@click.command()
@click.argument("contract", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("data", metavar="INPUT")
@click.option(
    "--engine", metavar="E", help="polars, duckdb, pandas or spark. Default: PFETL_ENGINE, else polars."
)
@click.option("--env", metavar="NAME", help="One of the contract's environments. Default: PFETL_ENV.")
@click.option("--good", metavar="F", help="Where the good rows go. Default: the contract's server.")
@click.option("--bad", metavar="F", help="Where the rejected rows go, with their reasons.")
@click.option(
    "--table", "tables", metavar="NAME=PATH", multiple=True, help="Another table that the contract names."
)
@terminal.json_option
def gate(
    contract: Path,
    data: str,
    engine: str | None,
    env: str | None,
    good: str | None,
    bad: str | None,
    tables: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run one contract on one input, with no home.

    CONTRACT is a YAML file. INPUT is a file, a folder or a quoted glob.
    """
    if any("=" not in table for table in tables):
        raise UsageError("Give each --table as NAME=PATH.")
    others = dict(table.split("=", 1) for table in tables)
    if len(others) < len(tables):
        raise UsageError("Give each table once. For several files, use a folder or a glob.")
    try:
        _show(api.gate(contract, data, engine, env=env, good=good, bad=bad, tables=others), as_json)
    except api.GateFailed as failure:
        _show(failure.result, as_json)
        raise


def _show(result: api.GateResult, as_json: bool) -> None:
    for warning in (*result.notes, *result.warnings):
        terminal.warn(warning)
    if as_json:
        terminal.say_json(result.counts)
    else:
        counts = [[grouped(count) for count in result.counts.values()]]
        terminal.say_table(list(result.counts), counts, right=range(len(result.counts)))
