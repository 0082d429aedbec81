"""Starts Dagster's webserver and daemon for a home."""

import os
import signal
import subprocess
import sys

from pfetl_assets import shipped
from pfetl_assets.home import Home, make_private
from pfetl_assets.orchestration.instance import fail_dead_runs, open_instance, prepare_instance

HOST = "127.0.0.1"


def serve(home: Home, port: int) -> int:
    """Blocks until the servers stop, and gives their exit status."""
    make_private(home.path)
    with open_instance(home) as instance:  # or the two servers would race to create its databases
        fail_dead_runs(instance, home)
    command = [sys.executable, "-W", "ignore", "-m", "dagster", "dev", "--host", HOST, "--port", str(port)]
    command += ["--workspace", str(shipped.WORKSPACE_YAML), "--log-level", "warning"]
    folder = prepare_instance(home)
    environment = os.environ | {"PFETL_HOME": str(home.path), "DAGSTER_HOME": str(folder)}
    # Reached through a link, the folder would pass for another one, whose dagster.yaml Dagster warns of.
    start_in = folder if folder == home.dagster else folder.parents[1]
    # A process started in the background inherits an ignored SIGINT, and would pass that on to the servers.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with subprocess.Popen(command, env=environment, cwd=start_in) as servers:
        try:
            return servers.wait()
        except KeyboardInterrupt:
            if os.name != "nt":  # there the console has told every process already
                servers.send_signal(signal.SIGINT)
            servers.wait()
            return 0
