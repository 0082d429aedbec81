"""`report`, `export` and `explain`."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from pfetl_assets.cli import terminal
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
    "--format",
    "form",
    type=click.Choice(["parquet", "csv", "xlsx", "beancount"]),
    default="parquet",
    show_default=True,
)
@click.option(
    "--person", metavar="NAME", help="Only this person's rows, from the tables that say whose each is."
)
@click.option("--fy", metavar="FY", help="Only this financial year, such as 2025-26.")
@click.pass_obj
def export(home: Home, form: str, person: str | None, fy: str | None) -> None:
    """Write the tables as files, or the journal for Beancount."""
    from pfetl_assets import exporting

    with home.existing().lock():
        terminal.say(f"Wrote {exporting.export(home, form, person, fy)}")


@click.command()
@click.argument("table")
@click.argument("words", nargs=-1, metavar="[COLUMN=VALUE]... [COLUMN]...")
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True, help="Rows to explain.")
@click.pass_obj
def explain(home: Home, table: str, words: Sequence[str], limit: int) -> None:
    """Trace a figure to its postings, files, prices and rules.

    COLUMN=VALUE picks rows, and a bare COLUMN picks one figure of them. For example:

    \b
      pfetl explain Core_Monthly_Fact month=2026-03 expense
      pfetl explain Tax_Year_Summary fy=2024-25
    """
    from pfetl_assets.explain import trails
    from pfetl_assets.explain.evidence import Evidence
    from pfetl_assets.warehouse.connection import reading

    with reading(home.existing()) as warehouse:
        evidence = Evidence(warehouse)
        columns = trails.figures(evidence, table, (word for word in words if "=" not in word))
        name, rows = trails.chosen(evidence, table, dict(word.split("=", 1) for word in words if "=" in word))
        for row in rows[:limit]:
            steps = [trails.figure_trail(evidence, name, row, column) for column in columns]
            for step in steps or [trails.trail(evidence, name, row)]:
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
