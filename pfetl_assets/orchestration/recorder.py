"""The process that records a command's run in Dagster. `relay` starts it, and holds the home's lock meanwhile."""

import gc
import pickle
import sys

from pfetl_assets.errors import no_space_message
from pfetl_assets.wording import first_line


def main() -> None:
    gc.disable()  # all that it makes lives until it ends
    from pfetl_assets.orchestration.instance import open_instance
    from pfetl_assets.orchestration.launch import execute
    from pfetl_assets.orchestration.relayed import Relayed
    from pfetl_assets.orchestration.retention import condense_history

    try:
        home, registry, run_id, request = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):  # the command ended before it had a run
        return
    try:
        with open_instance(home) as instance:
            condense_history(instance)
            execute(instance, home, registry, request, run_id, Relayed(sys.stdin.buffer))
    except Exception as error:  # noqa: BLE001 (the command shows the last line)
        remedy = "If it goes on, delete that folder: it holds only the history of runs."
        sys.exit(no_space_message(error, home.dagster) or f"{home.dagster}: {first_line(error)}. {remedy}")
    gc.freeze()


if __name__ == "__main__":
    main()
