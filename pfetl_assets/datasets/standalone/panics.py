"""Polars panics on some damaged Parquet files, and Rust prints the panic before Python can catch it."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

POLARS_FAILURES = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
_STDERR = 2  # Rust writes to the descriptor, not to `sys.stderr`
_redirecting = threading.RLock()  # the descriptor is the whole process's


@contextmanager
def without_panic_text() -> Iterator[None]:
    """Holds back standard error, and passes it on afterwards unless Polars failed."""
    with _redirecting, tempfile.TemporaryFile() as held, os.fdopen(os.dup(_STDERR), "wb") as stderr:
        os.dup2(held.fileno(), _STDERR)
        try:
            yield
        except POLARS_FAILURES:
            held.truncate(0)
            raise
        finally:
            os.dup2(stderr.fileno(), _STDERR)
            held.seek(0)
            stderr.write(held.read())
