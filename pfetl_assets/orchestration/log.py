"""Passes pfetl's log on to Dagster's."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pfetl_assets.privacy import masked

Sink = Callable[[int, str], object]  # given a line's level and its text


class LogLine(NamedTuple):
    level: int
    text: str


class _Forwarder(logging.Handler):
    def __init__(self, sink: Sink) -> None:
        super().__init__()
        self._sink = sink

    def emit(self, record: logging.LogRecord) -> None:
        if hasattr(record, "progress"):  # a table's materialization will say as much
            return
        self._sink(record.levelno, masked(record.getMessage()))


@contextmanager
def logging_to(sink: Sink) -> Iterator[None]:
    logger, handler = logging.getLogger("pfetl"), _Forwarder(sink)
    logger.setLevel(logger.level or logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
