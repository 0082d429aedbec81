"""One fault in one scenario, and what must hold after it."""

import shutil
from contextlib import contextmanager
from typing import NamedTuple

from pfetl_assets.control.plane import open_control
from pfetl_assets.control.runs import UNFINISHED, State
from pfetl_assets.home import Home
from pfetl_assets.warehouse import recovery, verification
from pfetl_assets_tests import homes
from pfetl_assets_tests.recovery import faults
from pfetl_assets_tests.recovery.scenarios import SCENARIOS, SECRET, recorded_runs, run, warehouse


class Ending(NamedTuple):
    """What came of a fault."""

    left: str  # the figures that the warehouse had just after it: old, new or none
    states: list[str]  # of the runs since the fault, once all is recovered; oldest first
    is_set_aside: bool  # whether the warehouse from before is kept
    has_secret: bool  # whether any file still holds what was to be forgotten


class Trial:
    """A scenario, with the results of doing it undisturbed."""

    def __init__(self, name, folder):
        self.name, self.action, self._folder = name, SCENARIOS[name].action, folder
        self._before = homes.make_home(folder / "before")
        SCENARIOS[name].prepare(self._before)
        self.old_run, self.old = warehouse(self._before)
        self.old_runs = recorded_runs(self._before)
        with self.copy("no fault") as home:
            self.points = faults.write_points(self.action, home)
            _, self.new = warehouse(home)
            run(home)
            _, self.final = warehouse(home)
        assert self.new
        assert self.new != self.old

    @contextmanager
    def copy(self, fault):
        home = Home(shutil.copytree(self._before.path, self._folder / "home"))
        try:
            yield home
        except BaseException as error:
            error.add_note(f"{self.name}: {fault}")
            raise
        finally:
            shutil.rmtree(home.path)

    def suffer(self, strike, fault, *, again=True):
        """The fault comes, comes again while pfetl recovers, and then goes away. Gives the ending.

        What must hold after any fault is checked here, and the test says which ending is right for its own.
        """
        with self.copy(fault) as home:
            assert strike(self.action, home, fault) is not False, "The point was never reached."
            committed, figures = self._check_aftermath(home, set())
            if again:
                strike(self.action, home, fault)
                committed, _ = self._check_aftermath(home, committed)
            self._check_recovery(home, committed)
            runs = reversed(recorded_runs(home).values())
            files = (path for path in home.path.rglob("*") if path.is_file())
            return Ending(
                "old" if figures == self.old else "new" if figures == self.new else "none",
                [each.state.name for each in runs if each.run_id not in self.old_runs],
                self._is_set_aside(home),
                any(str(SECRET).encode() in path.read_bytes() for path in files),
            )

    def is_past_commit(self, point):
        """Whether the point comes after the write that decides: DuckDB's commit, or a restore's rename."""
        deciding = "rename < commit:" if self.name == "restore" else "commit < _commit:"
        earlier = list(self.points)[: list(self.points).index(point)]
        return any(each.site.startswith(deciding) for each in earlier)

    def _check_aftermath(self, home, committed):
        """Gives the runs that DuckDB has been seen to hold, and its figures. Looking must mend nothing."""
        seen = Home(shutil.copytree(home.path, self._folder / "seen")).existing()
        try:
            held, figures = warehouse(seen)
            with open_control(seen) as control:
                recovery.close_unfinished_runs(control, held)  # as `status` does
            runs = recorded_runs(seen)
            if self.name == "restore":
                self._check_all_or_nothing(seen, figures, held, runs)
            elif self.name == "forget" and not figures:  # it removes a warehouse that it cannot purge
                return committed | {id_ for id_ in runs if runs[id_].state != State.ROLLED_BACK}, figures
            else:
                assert figures == (self.old if held == self.old_run else self.new)
            committed = committed | {held}
            for id_ in runs.keys() - self.old_runs.keys():
                assert (runs[id_].state != State.ROLLED_BACK) == (id_ in committed), runs[id_]
            return committed, figures
        finally:
            shutil.rmtree(seen.path)

    def _check_all_or_nothing(self, home, figures, held, runs):
        contracts = [path.name for path in home.path.glob("contracts/*")]
        assert (figures, home.settings_file.read_text(), contracts) in (
            (self.old, "# now\n", ["later.txt"]),
            (self.new, "# then\n", ["notes.txt"]),
        )
        assert next(iter(runs)) == held
        assert figures == self.old or self._is_set_aside(home)

    def _check_recovery(self, home, committed):
        if self.name == "forget":
            self.action(home)
        last = run(home).run_id
        assert warehouse(home) == (last, self.final)
        with open_control(home) as control:
            assert list(verification.faults(home, control)) == []
        runs = recorded_runs(home)
        for each in runs.values():
            assert each.state not in (*UNFINISHED, State.RECOVERY_REQUIRED)
            assert each.state != State.ROLLED_BACK or each.run_id not in committed
            if each.state == State.CONVERGED:
                assert each.run_id in committed
                assert runs[each.converged_by].state == State.FULLY_COMMITTED
        assert not list(home.path.glob(".swap*"))

    def _is_set_aside(self, home):
        copies = home.path.glob("set-aside/*/warehouse.duckdb")
        return any(copy.read_bytes() == self._before.warehouse.read_bytes() for copy in copies)
