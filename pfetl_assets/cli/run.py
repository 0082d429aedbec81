"""`run` and `ui`."""

import socket
from collections.abc import Sequence
from datetime import date, datetime

import click

from pfetl_assets import api
from pfetl_assets.cli import terminal
from pfetl_assets.cli.progress import progress
from pfetl_assets.errors import InUse, PfetlError, RunFailed
from pfetl_assets.home import Home

DEFAULT_PORT = 3000
DATE = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option("--as-of", type=DATE, metavar="YYYY-MM-DD", help="Default: the date of the latest evidence.")
@click.option(
    "--select", multiple=True, metavar="TABLE", help="Publish this table and all that depends on it."
)
@click.option("--rebuild", is_flag=True, help="Also read Bronze again from the stored bytes.")
@terminal.json_option
@click.pass_obj
def run(home: Home, as_of: datetime | None, select: Sequence[str], rebuild: bool, as_json: bool) -> None:
    """Capture the inbox and publish the warehouse."""
    publish(home, as_of=as_of.date() if as_of else None, select=select, rebuild=rebuild, as_json=as_json)


def publish(
    home: Home,
    *,
    as_of: date | None = None,
    select: Sequence[str] = (),
    rebuild: bool = False,
    as_json: bool = False,
    is_quiet: bool = False,
) -> None:
    from pfetl_assets.cli import summary
    from pfetl_assets.orchestration.stale_outputs import noting_refusal
    from pfetl_assets.warehouse.connection import reading

    with noting_refusal(home.existing()):
        timeout = home.settings().lock_timeout_seconds
    # The lock is held through the summary, so that a rival run cannot take the warehouse in between.
    with home.lock(timeout):
        try:
            with progress():
                result = api.run(home.path, as_of=as_of, select=select, rebuild=rebuild)
        except RunFailed as failure:
            if as_json:
                terminal.say_json({"run_id": failure.run_id, "state": failure.state, "as_of": failure.as_of})
            summary.say_failure(home, failure)
            raise
        with reading(home):  # while one connection is open, DuckDB makes the others at no cost
            if as_json:
                terminal.say_json(vars(result))
            elif not is_quiet:
                summary.say_figures(home, result)
            summary.say_attention(home)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"Default: {DEFAULT_PORT}.",
)
@click.pass_obj
def ui(home: Home, port: int) -> None:
    """Start the Dagster UI on 127.0.0.1."""
    serve_ui(home.existing(), port)


def serve_ui(home: Home, port: int = DEFAULT_PORT) -> None:
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.orchestration.server import HOST, serve

    home.settings()  # a mistake is clearer here than in the servers' log
    with open_control(home):  # so is a missing or newer control plane
        pass
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise InUse(
            f"Port {port} cannot be used: {error.strerror}. Choose another with `pfetl ui --port`."
        ) from None
    terminal.warn(f"Starting Dagster at http://{HOST}:{port}/locations/pfetl/jobs/publish (Ctrl+C stops it)")
    if status := serve(home, port):
        raise PfetlError(f"Dagster stopped with status {status}.")
