"""Shows how far a run has come."""

import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from pfetl_assets.cli.terminal import warn
from pfetl_assets.wording import printable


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
