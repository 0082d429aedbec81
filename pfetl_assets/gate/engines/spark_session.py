"""Borrows the caller's Spark session."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException

from pfetl_assets.wording import first_line

# Spark fixes these in a plan as it builds it, so a frame keeps their effect after they are put back.
SETTINGS = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.caseSensitive": "false",
    "spark.sql.decimalOperations.allowPrecisionLoss": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
}


class SparkFailure(Exception):
    """What Spark said, in one line."""


@contextmanager
def borrowed(session: Any) -> Iterator[None]:
    try:
        changed = [name for name, value in SETTINGS.items() if session.conf.get(name) != value]
        theirs = {name: session.conf.get(name, None) for name in changed}
        try:
            for name in changed:
                session.conf.set(name, SETTINGS[name])
            yield
        finally:
            for name in changed:
                if theirs[name] is None:
                    session.conf.unset(name)
                else:
                    session.conf.set(name, theirs[name])
    except (PySparkException, Py4JError) as error:
        raise SparkFailure(_reason(error)) from error


def _reason(error: Exception) -> str:
    """The first cause. Py4J's own first line says only that a call failed."""
    cause = getattr(error, "java_exception", None) or getattr(error, "_origin", None)
    while cause is not None and cause.getCause() is not None:
        cause = cause.getCause()
    text = str(error) if cause is None else cause.getMessage() or cause.toString()
    return re.sub(r"^\[[A-Z_.]+\] | SQLSTATE: .*| (?:Use `try_|If necessary set).*", "", first_line(text))
