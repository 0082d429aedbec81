"""Writing to the terminal. Users' text passes through here, and is never taken for markup or control codes."""

import io
import json
import logging
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from typing import Any

import click

from pfetl_assets.wording import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def prepare_streams() -> None:
    """A pipe gets UTF-8 whatever the locale; a terminal that lacks a character shows a question mark."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def say(text: str = "", *, bold: bool = False) -> None:
    click.secho(printable(text), bold=bold or None)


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


class _Progress(logging.Handler):
    """One changing line on a terminal. Elsewhere, a line for each stage, or with `verbose` for each step."""

    def __init__(self, verbose: bool, stack: ExitStack) -> None:
        super().__init__()
        self._verbose, self._stack = verbose, stack
        self._status: Any = None
        self._layer = ""

    def emit(self, record: logging.LogRecord) -> None:
        message, step = record.getMessage(), getattr(record, "progress", None)
        if self._verbose or record.levelno >= logging.WARNING:
            warn(message)
        elif sys.stderr.isatty():
            self._spin(f"[{step[0]}/{step[1]}] {message}" if step else message)
        elif not step:
            warn(message)
        elif self._layer != (layer := message.partition(".")[0]):
            self._layer = layer
            warn(f"Building {layer.capitalize()}")

    def _spin(self, message: str) -> None:
        from rich.console import Console
        from rich.text import Text

        self._status = self._status or self._stack.enter_context(Console(stderr=True).status(""))
        self._status.update(Text(printable(message)))


@contextmanager
def progress() -> Iterator[None]:
    verbose = click.get_current_context().find_root().params["verbose"]
    logger = logging.getLogger("pfetl")
    logger.setLevel(logging.DEBUG if verbose else logging.INFO)
    with ExitStack() as stack:
        handler = _Progress(verbose, stack)
        logger.addHandler(handler)
        stack.callback(logger.removeHandler, handler)
        yield
