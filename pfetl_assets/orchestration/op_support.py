"""What every op needs: its dates, and pfetl's log in Dagster's."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

import dagster as dg

from pfetl_assets.errors import UsageError
from pfetl_assets.privacy import masked

NOTHING: Any = dg.Nothing  # the type of an asset that no IO manager stores


def configured_date(name: str, text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise UsageError(f'{name} "{text}" is not a date. Write it as YYYY-MM-DD.') from None


class _Forwarder(logging.Handler):
    def __init__(self, context: dg.AssetExecutionContext) -> None:
        super().__init__()
        self._log = context.log

    def emit(self, record: logging.LogRecord) -> None:
        if hasattr(record, "progress"):  # a table's materialization will say as much
            return
        self._log.log(record.levelno, masked(record.getMessage()))


@contextmanager
def logging_to(context: dg.AssetExecutionContext) -> Iterator[None]:
    logger, handler = logging.getLogger("pfetl"), _Forwarder(context)
    logger.setLevel(logger.level or logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
