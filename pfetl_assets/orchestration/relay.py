"""A command's run, with Dagster in a second process.

Dagster takes about as long to start and to store a run's events as a new statement takes to publish. So the command
does the work itself, and relays its log and its results to the job in `recorder`. The commit does not wait for that.
A record that is cut short is completed as after a kill. If there is none, the next run reports every table.

The messages are pickles, in this order, with `LogLine`s between them: the run; its `Outcome`, or the error that kept
it from starting; and the paths of the outputs, if it committed.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING
from uuid import uuid4

from pfetl_assets.errors import PfetlError
from pfetl_assets.home import Home
from pfetl_assets.orchestration.log import LogLine, logging_to
from pfetl_assets.orchestration.stale_outputs import note_stop, noting_refusal, rewrite_outputs
from pfetl_assets.warehouse.connection import connect
from pfetl_assets.warehouse.outcome import Request

if TYPE_CHECKING:
    from pfetl_assets.warehouse.transaction import Transaction

log = logging.getLogger("pfetl")
Send = Callable[[object], None]


def publish_and_relay(home: Home, *, as_of: date | None, rebuild: bool) -> tuple[str, str | None]:
    """Gives the run's id and, if it failed, why. The caller holds the home's lock."""
    run_id, request = str(uuid4()), Request(as_of=as_of, rebuild=rebuild)
    with _recorder() as send:
        # Imported only now, so that the two processes start side by side.
        from pfetl_assets.datasets.publisher import publish_home
        from pfetl_assets.datasets.registry import home_registry

        with noting_refusal(home):
            registry = home_registry(home)
        send((home, registry, run_id, request))
        with logging_to(lambda level, text: send(LogLine(level, text))):
            try:
                outcome = publish_home(home, registry, run_id, request, lambda: _transaction(home))
            except PfetlError as error:  # the run could not start
                send(error)
                raise
            send(replace(outcome, before={}))
            if outcome.fault:
                note_stop(home)
            else:
                send(rewrite_outputs(home))
    return run_id, outcome.fault


@contextmanager
def _transaction(home: Home) -> Iterator["Transaction"]:
    from pfetl_assets.warehouse.transaction import Transaction

    with closing(connect(home, read_only=False)) as connection:
        yield Transaction(connection)


@contextmanager
def _recorder() -> Iterator[Send]:
    """Leaving waits for the process. It has a session of its own, so that Ctrl+C reaches it only as our silence."""
    command = [sys.executable, "-P", "-m", f"{__package__}.recorder"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    ) as process:
        pipe, errors = process.stdin, process.stderr
        assert pipe
        assert errors

        def write(message: bytes) -> None:
            pipe.write(message)
            pipe.flush()

        def send(message: object) -> None:
            feeder.submit(write, pickle.dumps(message))

        # A pipe holds little, and the process reads nothing until it has started.
        with ThreadPoolExecutor(1) as feeder:
            try:
                yield send
            finally:
                feeder.submit(pipe.close)
                said = errors.read().decode(errors="replace").strip()
        if process.wait():
            log.warning(
                "Dagster has no whole record of this run: %s", said.rpartition("\n")[2] or "it was stopped."
            )
