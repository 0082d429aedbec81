"""Puts the sections, the books and the script into one file that needs nothing else."""

import os
import shlex
import shutil
import subprocess
import sys
import zlib
from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import duckdb
import jinja2
import polars as pl
from pydantic_core import to_json

from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import State
from pfetl_assets.errors import PfetlError, UsageError
from pfetl_assets.home import Home, replacing
from pfetl_assets.report import health, household, independence, investments, overview, payload, review, tax
from pfetl_assets.report.published import Published
from pfetl_assets.report.source_rows import source_rows
from pfetl_assets.shipped import fingerprint
from pfetl_assets.warehouse.connection import reading
from pfetl_assets.wording import printable

_PAGE = Path(__file__).with_name("page")
_SECTIONS = (
    household.net_worth,
    household.cash_flow,
    household.entries,
    household.recurring,
    household.loans,
    investments.allocation,
    investments.holdings,
    tax.tax,
    independence.independence,
    review.review,
    health.health,
)
_UNFINISHED = "It was interrupted before it could publish. Run pfetl again."


def write_report(home: Home) -> Path:
    return _write_figures(home, _why_stopped(home))


def write_stopped_report(home: Home, reason: str | None = None) -> Path:
    """Says why a run stopped, above the last good figures if there are any that can be read."""
    reasons = [reason] if reason else _why_stopped(home)
    try:
        return _write_figures(home, reasons)
    except (PfetlError, duckdb.Error):
        return _write(home, data=None, sections=[], stopped=reasons, blobs={})


def _why_stopped(home: Home) -> list[str]:
    try:
        home.settings()
    except UsageError as error:
        return [str(error)]
    with open_control(home) as control:
        for run in control.runs.recent(1):
            if run.state not in (State.FULLY_COMMITTED, State.CONVERGED):
                return [failure.message for failure in control.runs.failures(run.run_id)] or [_UNFINISHED]
    return []


def _write_figures(home: Home, stopped: Sequence[str]) -> Path:
    with reading(home) as warehouse, ThreadPoolExecutor(2) as threads:  # zlib and DuckDB need no interpreter
        blobs = {"plotly": threads.submit(_compressed, _plotly(), level=1)}
        data = Published(warehouse)
        postings = payload.postings_of(data)
        blobs["rows"] = threads.submit(_packed_rows, Published(warehouse.cursor()), postings)
        books = payload.books(data, postings) | {"home": fingerprint(str(home.path))}
        blobs["books"] = threads.submit(_compressed, to_json(books))
        sections = [
            overview.opening(data, is_stopped=bool(stopped)),
            *(section(data) for section in _SECTIONS),
        ]
        hint = _explain_hint(data, home)
    texts = {name: blob.result() for name, blob in blobs.items()}
    return _write(
        home, data=data, sections=sections, stopped=stopped, blobs=texts, hint=hint, modules=_modules()
    )


def _write(home: Home, **parts: Any) -> Path:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    page = pages.get_template("report.html").render(written=datetime.now(), **parts)
    with replacing(home.reports / "report.html") as partial:
        partial.write_text(page, "utf-8")
    return home.reports / "report.html"


def _packed_rows(data: Published, postings: pl.DataFrame) -> str:
    return _compressed(to_json(source_rows(data, postings)))


def _compressed(content: bytes, level: int = 4) -> str:
    return b64encode(zlib.compress(content, level)).decode()


def _modules() -> dict[str, str]:
    """An import map, by which the script's modules find each other with no server and no bundler."""
    return {
        f"#{path.stem}": f"data:text/javascript;base64,{b64encode(path.read_bytes()).decode()}"
        for path in sorted((_PAGE / "script").glob("*.js"))
    }


def _explain_hint(data: Published, home: Home) -> str | None:
    """It has whole paths, since the report cannot know from which folder or shell it will be typed."""
    if not data.rows("FROM Core_Monthly_Fact LIMIT 1"):
        return None
    program = shutil.which("pfetl", path=Path(sys.executable).parent) or "pfetl"
    words = [
        program,
        "--home",
        str(home.path),
        "explain",
        "Core_Monthly_Fact",
        f"month={data.as_of:%Y-%m}",
        "net_worth_market",
    ]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _plotly() -> bytes:
    """Its script alone: importing the package would take longer than all the rest."""
    spec = find_spec("plotly")
    assert spec
    assert spec.origin
    return (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_bytes()
