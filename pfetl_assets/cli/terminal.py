"""Writing to the terminal. Users' text passes through here, and is never taken for markup or control codes."""

import io
import json
import re
import sys
from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from pathlib import Path

import click

from pfetl_assets.home import Home
from pfetl_assets.wording import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def prepare_streams() -> None:
    """A pipe gets UTF-8 whatever the locale; a terminal that lacks a character shows a question mark."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def say(text: str = "", *, bold: bool = False) -> None:
    click.secho(printable(text), bold=bold or None)


def say_heading(text: str) -> None:
    say(f"\n{text}", bold=True)


def warn(text: str, style: str | None = None) -> None:
    click.secho(printable(text), fg=style, err=True)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, default=lambda v: f"{v:f}" if isinstance(v, Decimal) else str(v)))


def say_table(header: Sequence[str], rows: Iterable[Sequence[object]], right: Collection[int] = ()) -> None:
    """`right` holds the numbers of the columns to align that way. No cell is cut or wrapped."""
    cells = [
        [printable(" ".join(str(c).splitlines())) if c is not None else "" for c in row]
        for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = (
            cell.rjust(widths[n]) if n in right else cell.ljust(widths[n]) for n, cell in enumerate(row)
        )
        say("  ".join(padded).rstrip(), bold=number == 0)


def command(home: Home) -> str:
    """How a command for this home begins, as the user would type it here."""
    path = home.path.relative_to(Path.cwd()) if home.path.is_relative_to(Path.cwd()) else home.path
    # Double quotes are the only kind that cmd, PowerShell and sh all know.
    typed = path if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'
    return "pfetl" if home == Home.at() else f"pfetl --home {typed}"
