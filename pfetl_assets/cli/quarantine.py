"""`quarantine` and `accept`. They ask the control plane, so they work during a run."""

from collections.abc import Mapping
from typing import Any

import click

from pfetl_assets.cli import terminal
from pfetl_assets.home import Home
from pfetl_assets.wording import row_in


@click.command()
@click.option("--history", is_flag=True, help="Also the rows that were fixed or accepted, and by which run.")
@terminal.json_option
@click.pass_obj
def quarantine(home: Home, history: bool, as_json: bool) -> None:
    """List rejected rows with their file, values and reasons."""
    from pfetl_assets.control.plane import open_control

    with open_control(home.existing()) as control:
        rows, paths = control.quarantine.open(), control.evidence().paths
        if history:
            return _say_history(control.quarantine.history(), paths, as_json)
    if as_json:
        return terminal.say_json(
            [
                {"id": r.id, "table": r.table, "file": paths.get(r.artifact_id or ""), "row": r.row}
                | {"values": r.values, "errors": r.errors}
                for r in rows
            ]
        )
    for row in rows:
        file = paths.get(row.artifact_id or "")
        source = f"{file} {row_in(file, row.row or 0)}, for " if file else ""
        terminal.say(f"{row.id}  {source}{row.table}", bold=True)
        terminal.say("  " + ", ".join(f"{name}={value}" for name, value in row.values.items()))
        terminal.say("".join(f"  - {error}\n" for error in row.errors))
    remedy = 'Correct each row, or leave it out with `pfetl accept ID --reason "..."`, and run again.'
    return terminal.say(remedy if rows else "No row is in quarantine.")


def _say_history(rows: list[dict[str, Any]], paths: Mapping[str, str], as_json: bool) -> None:
    rows = [row | {"file": paths.get(row["artifact_id"])} for row in rows]
    if as_json:
        return terminal.say_json(rows)
    if not rows:
        return terminal.say("No row has been in quarantine.")
    fates = {
        "open": "open",
        "accepted": "accepted: {accepted_reason}",
        "fixed": "fixed in run {fixed_run:.8}",
    }
    table = [
        (
            row["id"],
            row["table"],
            row["file"],
            row["row"],
            " ".join(row["errors"]),
            fates[row["state"]].format(**row),
        )
        for row in rows
    ]
    return terminal.say_table(("Id", "Table", "File", "Row", "Reasons", "State"), table)


@click.command()
@click.argument("row_id", metavar="ID")
@click.option("--reason", required=True, help="Why the row is left out. It is kept on record.")
@click.pass_obj
def accept(home: Home, row_id: str, reason: str) -> None:
    """Leave a rejected row out, so that it no longer blocks.

    ID is the row's id in `pfetl quarantine`.
    """
    from pfetl_assets.control.plane import open_control

    with home.existing().lock(), open_control(home) as control:
        row = control.quarantine.accept(row_id, reason)
    terminal.say(f"Row {row.id} stays out of {row.table}. Run `pfetl run` to publish without it.")
