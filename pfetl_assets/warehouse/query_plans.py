"""Each table's optimised Polars plan, for the debug log."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl

log = logging.getLogger("pfetl")
# A frame's methods each run a small query through the second of these, which is private to Polars.
_RUNNERS = [name for name in ("collect", "_collect_eager") if hasattr(pl.LazyFrame, name)]


@contextmanager
def logging_plan(table: str) -> Iterator[None]:
    """A producer may run many queries. The plan that is worth reading is the slowest one's."""
    if not log.isEnabledFor(logging.DEBUG):
        yield
        return
    queries: list[tuple[float, pl.LazyFrame]] = []
    originals = {name: getattr(pl.LazyFrame, name) for name in _RUNNERS}
    try:
        for name, run in originals.items():
            setattr(pl.LazyFrame, name, _timed(run, queries))
        yield
    finally:
        for name, run in originals.items():
            setattr(pl.LazyFrame, name, run)
    if queries:
        seconds, slowest = max(queries, key=lambda query: query[0])
        log.debug(
            "Plan of %s (%.3f s, the slowest of %d):\n%s", table, seconds, len(queries), slowest.explain()
        )


def _timed(run: Callable[..., Any], queries: list[tuple[float, pl.LazyFrame]]) -> Callable[..., Any]:
    producer = threading.get_ident()  # the writer's thread runs queries too, for other tables

    def timed(query: pl.LazyFrame, *args: Any, **keywords: Any) -> Any:
        started = time.perf_counter()
        result = run(query, *args, **keywords)
        if threading.get_ident() == producer:
            queries.append((time.perf_counter() - started, query))
        return result

    return timed
