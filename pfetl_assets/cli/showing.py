"""`report`, `export` and `explain`."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from pfetl_assets.cli import terminal
from pfetl_assets.errors import UsageError
from pfetl_assets.home import Home
from pfetl_assets.wording import counted, printable

if TYPE_CHECKING:
    from pfetl_assets.explain.evidence import Step


@click.command()
@click.pass_obj
def report(home: Home) -> None:
    """Write the HTML report again. Every run does so too."""
    from pfetl_assets.report.render import write_report

    with home.existing().lock():
        terminal.say(f"Wrote {write_report(home)}")


@click.command()
@click.option(
    "--format", "form", type=click.Choice(["parquet", "csv", "xlsx"]), default="parquet", show_default=True
)
@click.pass_obj
def export(home: Home, form: str) -> None:
    """Write Silver and Gold as files, for other tools."""
    from pfetl_assets import exporting

    with home.existing().lock():
        terminal.say(f"Wrote {exporting.export(home, form)}")


@click.command()
@click.argument("table")
@click.argument("filters", nargs=-1, metavar="COLUMN=VALUE...")
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="Rows to explain.")
@click.pass_obj
def explain(home: Home, table: str, filters: Sequence[str], limit: int) -> None:
    """Trace a figure to its files, cells, prices and rules.

    For example: pfetl explain Tax_Year_Summary fy=2024-25
    """
    from pfetl_assets.explain import trails
    from pfetl_assets.explain.evidence import Evidence
    from pfetl_assets.warehouse.connection import reading

    if wrong := [each for each in filters if "=" not in each]:
        raise UsageError(f'"{wrong[0]}" is not a filter. Write it as COLUMN=VALUE, as in fy=2024-25.')
    with reading(home.existing()) as warehouse:
        evidence = Evidence(warehouse)
        name, rows = trails.chosen(evidence, table, dict(each.split("=", 1) for each in filters))
        for row in rows[:limit]:
            step = trails.trail(evidence, name, row)
            terminal.say(" ".join(step.text.split()), bold=True)
            _say_steps(step.under, "")
            terminal.say()
    if len(rows) > limit:
        terminal.warn(f"And {counted(len(rows) - limit, 'more row')}. Add a filter, or raise --limit.")


def _say_steps(steps: Sequence["Step"], margin: str) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else 10_000
    for place, step in enumerate(steps, start=1):
        branch, trunk = ("└─ ", "   ") if place == len(steps) else ("├─ ", "│  ")
        lines = textwrap.wrap(
            printable(" ".join(step.text.split())), max(width - len(margin) - 3, 30), break_on_hyphens=False
        )
        for number, line in enumerate(lines):
            click.echo(
                margin
                + (trunk if number or step.is_cells else branch)
                + click.style(line, dim=step.is_cells or None)
            )
        _say_steps(step.under, margin + trunk)
