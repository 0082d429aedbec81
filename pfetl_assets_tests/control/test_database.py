import os
import sqlite3
from contextlib import closing

import pytest

from pfetl_assets.control.migrations import APPLICATION_ID, STEPS, migrate
from pfetl_assets.control.plane import open_control
from pfetl_assets.errors import PfetlError


def pragma(control, name):
    return control.database.rows(f"PRAGMA {name}")[0][0]


def test_a_new_store_is_stamped_with_its_version(control):
    assert (pragma(control, "user_version"), pragma(control, "application_id")) == (
        len(STEPS),
        APPLICATION_ID,
    )


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_owner_can_read_the_store(home, control):
    assert home.control.stat().st_mode & 0o777 == 0o600


def test_looking_at_a_home_that_never_ran_creates_nothing(home):
    with open_control(home) as control:
        assert control.runs.recent() == []
    assert not home.control.exists()


def test_an_upgrade_takes_only_the_new_steps_and_keeps_the_data(control):
    control.artifacts.store(b"evidence")
    migrate(control.database.connection, [*STEPS, "ALTER TABLE contents ADD note TEXT DEFAULT 'new'"])
    assert tuple(control.database.rows("SELECT bytes, note FROM contents")[0]) == (b"evidence", "new")
    assert pragma(control, "user_version") == len(STEPS) + 1


def test_a_failed_step_is_undone_whole_and_the_upgrade_resumes_there(control):
    connection, sound = control.database.connection, [*STEPS, "CREATE TABLE a (x)"]
    with pytest.raises(sqlite3.OperationalError):
        migrate(connection, [*sound, "CREATE TABLE b (x); DROP TABLE absent"])
    assert pragma(control, "user_version") == len(sound)
    migrate(connection, [*sound, "CREATE TABLE b (x)"])
    assert pragma(control, "user_version") == len(sound) + 1


def test_a_store_from_a_newer_pfetl_is_refused_untouched(home):
    with closing(sqlite3.connect(home.control)) as connection:
        migrate(connection, [*STEPS, "CREATE TABLE future (x)"])
    before = home.control.read_bytes()
    with pytest.raises(PfetlError, match=r"newer pfetl.*Upgrade"), open_control(home):
        pass
    assert home.control.read_bytes() == before


def test_a_damaged_store_is_named_with_a_remedy(home):
    home.control.write_bytes(b"not a database " * 100)
    with (
        pytest.raises(PfetlError, match=r"control\.sqlite could not be used.*pfetl restore"),
        open_control(home),
    ):
        pass


def test_a_failure_undoes_a_transaction_and_those_that_joined_it(control):
    def interrupted():
        with control.transaction():
            with control.transaction():
                control.artifacts.store(b"evidence")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert control.artifacts.stored() == set()
