"""Homes about to be written to, the commands that write to them, and what must hold afterwards."""

import shutil
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple
from unittest.mock import patch

from click.testing import CliRunner

from pfetl_assets import api, shipped
from pfetl_assets.cli.main import main
from pfetl_assets.control.model import Record
from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import PfetlError
from pfetl_assets.orchestration import launch, stale_outputs
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.settings import Settings
from pfetl_assets.settings.section import Section
from pfetl_assets.snapshots.create import take
from pfetl_assets.warehouse.connection import Unreadable, connect, published_run
from pfetl_assets.warehouse.receipts import measure, tables_in
from pfetl_assets_tests import homes, tiny

# Every table is written by the same steps, so more of them would only repeat those.
_TABLES = ("r_Statements", "r_Manual_Trades", "f_Trades", "m_Publication")
SMALLEST = Registry([tiny.TINY.find(name) for name in _TABLES])
SECRET = 918273645  # a quantity in the file that is to be forgotten

# Worked out once here, for these would be half of each child's work.
shipped.contracts_fingerprint()
shipped.code_fingerprint()
shipped.code_fingerprint("sources")
for _model in (*Record.__subclasses__(), *Section.__subclasses__(), Settings):
    _model.model_rebuild()


def _launch_without_dagster(home, *, as_of, select, rebuild):
    try:
        outcome = homes.publish(home, SMALLEST, as_of=as_of, select=select, rebuild=rebuild)
    except PfetlError as error:
        return "never started", str(error)
    return outcome.run_id, "\n".join(failure.message for failure in outcome.failures) or None


@contextmanager
def _quickly():
    with (
        patch.object(launch, "launch", _launch_without_dagster),
        patch.object(stale_outputs, "rewrite_outputs", lambda home: {}),
    ):
        yield


def run(home):
    with _quickly():
        return api.run(home.path)


def try_to_run(home):
    with suppress(PfetlError, OSError):  # the command line shows both as they are
        run(home)


def _try_command(home, *arguments):
    with _quickly():
        result = CliRunner().invoke(main, ["--home", str(home.path), *arguments], catch_exceptions=False)
    assert "pfetl failed" not in result.output, result.output


def forget(home):
    """Once the control plane has let the file go, any run finishes the work."""
    is_begun = False
    with suppress(PfetlError), open_control(home) as control:  # a full disk may keep it shut
        is_begun = control.artifacts.forgotten()
    return try_to_run(home) if is_begun else _try_command(home, "forget", "private/trades.csv")


def restore(home):
    _try_command(home, "restore", str(next(home.snapshots.glob("*.zip"))))


def _never_run(home):
    homes.put(home, tiny.trades_file(10))


def _edited(home):
    _never_run(home)
    run(home)
    homes.put(home, tiny.trades_file(10, 5))


def _corrupt(home):
    _edited(home)
    home.warehouse.write_bytes(b"not a database" * 1000)


def _with_private_file(home):
    homes.put(home, tiny.trades_file(10) | {"private/trades.csv": tiny.trades_file(SECRET)["trades.csv"]})
    run(home)
    (home.inbox / "private/trades.csv").unlink()


def _older_control_plane(home):
    _edited(home)
    older = home.control.read_bytes()
    _with_private_file(home)
    home.control.write_bytes(older)


def _changed_since_snapshot(home):
    _never_run(home)
    home.settings_file.write_text("# then\n")
    (home.path / "contracts").mkdir()
    (home.path / "contracts/notes.txt").write_text("then")
    run(home)
    take(home, home.snapshots)
    homes.put(home, tiny.trades_file(10, 5))
    home.settings_file.write_text("# now\n")
    shutil.move(home.path / "contracts/notes.txt", home.path / "contracts/later.txt")
    run(home)


class Scenario(NamedTuple):
    prepare: Callable
    action: Callable


SCENARIOS = {
    "edited file": Scenario(_edited, try_to_run),
    "first run": Scenario(_never_run, try_to_run),
    "corrupt warehouse": Scenario(_corrupt, try_to_run),
    "older control plane": Scenario(_older_control_plane, try_to_run),
    "forget": Scenario(_with_private_file, forget),
    "restore": Scenario(_changed_since_snapshot, restore),
}


def warehouse(home):
    """The run that it holds, and its figures. Nothing, if it is missing or corrupt."""
    if home.warehouse.exists():
        with suppress(Unreadable), closing(connect(home, read_only=True)) as connection:
            tables = tables_in(connection) - {"meta.m_Publication"}
            return published_run(connection), {table: measure(connection, table) for table in tables}
    return None, {}


def recorded_runs(home):
    with open_control(home) as control:
        return {run.run_id: run for run in control.runs.recent()}
