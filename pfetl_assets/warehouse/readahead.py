"""Reads new files in a second process, while this one imports Dagster and starts the run.

Reading is mostly Python, which threads cannot share. Nothing depends on the helper: what it has not read when the
run asks, or fails to read, the run reads itself.
"""

import gc
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from pfetl_assets.control.artifacts import artifact_id
from pfetl_assets.control.plane import open_control
from pfetl_assets.home import Home
from pfetl_assets.settings import Settings
from pfetl_assets.shipped import PACKAGE, code_fingerprint, fingerprint
from pfetl_assets.warehouse.inbox import entries, look

_FEWEST_FILES = 40  # below it, starting the process costs more than it saves
_ARRIVED: ContextVar[dict[str, bytes] | None] = ContextVar("readings", default=None)


def reading_key(content: bytes, path: str, settings: Settings) -> str:
    return fingerprint(
        artifact_id(content), path, settings.for_file(path).model_dump_json(), code_fingerprint("sources")
    )


def readings_ahead() -> dict[str, bytes] | None:
    """Pickled, by `reading_key`. It goes on filling, in the inbox's order."""
    return _ARRIVED.get()


@contextmanager
def reading_ahead(home: Home) -> Iterator[None]:
    with open_control(home) as control:
        known = {file.path for file in control.artifacts.files()}
    if (
        sum(path.relative_to(home.inbox).as_posix() not in known for path in entries(home.inbox))
        < _FEWEST_FILES
    ):
        yield
        return
    script = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve(sys.argv[2])"
    command = [sys.executable, "-P", "-c", script, str(PACKAGE.parent), str(home.path)]
    arrived: dict[str, bytes] = {}
    token = _ARRIVED.set(arrived)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as helper:
        receiver = threading.Thread(target=_receive, args=(helper, known, arrived), daemon=True)
        receiver.start()
        try:
            yield
        finally:
            _ARRIVED.reset(token)
            helper.kill()
            receiver.join()


def _receive(helper: "subprocess.Popen[bytes]", known: set[str], arrived: dict[str, bytes]) -> None:
    assert helper.stdin
    assert helper.stdout
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        with helper.stdin:
            pickle.dump(known, helper.stdin)
        while True:
            key, packed = pickle.load(helper.stdout)
            arrived[key] = packed
    helper.wait()


def serve(path: str) -> None:
    """The helper. Refusals are left to the run, which may have a password or a contract for the file."""
    from pfetl_assets.sources.model import Rejected, Unrecognised
    from pfetl_assets.sources.read import read_file

    gc.disable()
    home, known = Home(Path(path)), pickle.load(sys.stdin.buffer)
    settings = home.settings()
    for name, content, *_ in look(home.inbox):
        if content is not None and name not in known:
            with suppress(Rejected, Unrecognised):
                reading = read_file(content, name, settings.for_file(name))
                pickle.dump((reading_key(content, name, settings), pickle.dumps(reading)), sys.stdout.buffer)
                sys.stdout.buffer.flush()
