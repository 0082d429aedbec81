"""The report and the exports around a restore. They are set aside first, so that none outlives its warehouse."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import PfetlError
from pfetl_assets.exporting import FORMATS, export, export_path
from pfetl_assets.home import Home
from pfetl_assets.warehouse.freshness import inputs_fingerprint
from pfetl_assets.warehouse.verification import faults


@dataclass
class Rewritten:
    paths: list[Path] = field(default_factory=list)
    fault: str | None = None  # why the rest were not written


def exported_formats(home: Home) -> list[str]:
    return [form for form in FORMATS if export_path(home, form).exists()]


def set_aside_outputs(home: Home, folder: Path) -> None:
    """Only what pfetl writes. Any other file in those folders stays."""
    exports = (export_path(home, form) for form in FORMATS)
    for path in (home.reports / "report.html", home.reports / "tax", *exports):
        if path.exists():
            target = folder / path.relative_to(home.path)
            target.parent.mkdir(mode=0o700, exist_ok=True)
            shutil.move(path, target)


def rewrite_outputs(home: Home, formats: Collection[str]) -> Rewritten:
    """The report, and the exports in these formats and in those of the settings."""
    from pfetl_assets.report.render import write_report

    rewritten = Rewritten()
    try:
        if not _is_as_this_version_publishes(home):
            return Rewritten(fault="The warehouse needs a run first: `pfetl run` writes the report.")
        rewritten.paths.append(write_report(home))
        for form in sorted({*formats, *map(str, home.settings().export.formats)}):
            rewritten.paths.append(export(home, form))
    except (PfetlError, OSError, duckdb.Error) as error:
        rewritten.fault = f"{error} Then `pfetl report` and `pfetl export` write them."
    return rewritten


def _is_as_this_version_publishes(home: Home) -> bool:
    """An earlier version's tables may lack columns that the report reads."""
    with open_control(home) as control:
        last = control.runs.last_committed()
        is_same = last is not None and last.inputs == inputs_fingerprint(home, home.settings(), control)
        return is_same and not any(faults(home, control))
