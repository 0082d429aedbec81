"""A real `pfetl ui`, with its webserver and daemon."""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

_DEADLINE_SECONDS = 240
_ENDED = ("SUCCESS", "FAILURE", "CANCELED")


def eventually(look, what, pause=1):
    """The first true answer. The deadline is there to end a hang, and is no measure of speed."""
    deadline = time.monotonic() + _DEADLINE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := look():
                return found
        time.sleep(pause)
    raise AssertionError(f"Gave up waiting for {what}.")


class DagsterUi:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"

    def ask(self, query):
        body = json.dumps({"query": query}).encode()
        request = urllib.request.Request(f"{self.url}/graphql", body, {"Content-Type": "application/json"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)["data"]

    def runs(self):
        """Oldest first."""
        query = "{runsOrError {... on Runs {results {runId jobName status tags {key value}}}}}"
        return self.ask(query)["runsOrError"]["results"][::-1]

    def finished_run(self, number):
        """The run with that place in order, counted from 1, once it has ended."""
        return eventually(
            lambda: next((run for run in self.runs()[number - 1 : number] if run["status"] in _ENDED), None),
            f"run {number} to end",
        )

    def partitions(self, status, *key):
        query = f"""{{assetNodeOrError(assetKey: {{path: {json.dumps(key)}}}) {{... on AssetNode {{
            assetPartitionStatuses {{... on TimePartitionStatuses {{ranges {{startKey endKey status}}}}}}}}}}}}"""
        ranges = self.ask(query)["assetNodeOrError"]["assetPartitionStatuses"]["ranges"]
        return [(each["startKey"], each["endKey"]) for each in ranges if each["status"] == status]

    def unsynced(self):
        nodes = self.ask("{assetNodes {assetKey {path} staleStatus}}")["assetNodes"]
        return {"/".join(node["assetKey"]["path"]) for node in nodes if node["staleStatus"] == "STALE"}

    def sensor_says(self, words):
        query = """{sensorOrError(sensorSelector: {repositoryLocationName: "pfetl", repositoryName: "__repository__",
            sensorName: "inbox"}) {... on Sensor {sensorState {ticks(limit: 2) {skipReason}}}}}"""
        eventually(lambda: words in str(self.ask(query)), f"the sensor to say {words}")

    def has_materialized(self, run_id):
        query = f"""{{runOrError(runId: "{run_id}") {{... on Run {{
            stats {{... on RunStatsSnapshot {{materializations}}}}}}}}}}"""
        return self.ask(query)["runOrError"]["stats"]["materializations"]

    def terminate(self, run_id):
        """As the Terminate button does. Clicking it takes longer than a run of a small home."""
        self.ask(f'mutation {{terminateRun(runId: "{run_id}") {{__typename}}}}')

    def failed_checks(self):
        query = """{assetNodes {assetKey {path} assetChecksOrError {... on AssetChecks {checks {
            name executionForLatestMaterialization {status}}}}}}"""
        return {
            ("/".join(node["assetKey"]["path"]), check["name"])
            for node in self.ask(query)["assetNodes"]
            for check in node["assetChecksOrError"]["checks"]
            if "FAILED" in (check["executionForLatestMaterialization"] or {}).get("status", "")
        }


@contextmanager
def serving(home, terminal=None):
    """`terminal` is a file for what the servers print."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", "from pfetl_assets.cli.main import main; main()"]
    command += ["--home", home, "ui", "--port", str(port)]
    with subprocess.Popen(command, stdout=terminal, stderr=terminal) as server:
        try:
            ui = DagsterUi(port)
            eventually(lambda: ui.ask("{assetNodes {id}}")["assetNodes"], "the assets to load")
            yield ui
        finally:
            server.terminate()
