"""The command group: options that every command shares, and errors as exit statuses."""

import atexit
import gc
import os
import sys
import traceback
from typing import Any

import click

from pfetl_assets import __version__
from pfetl_assets.cli import (
    backfill,
    contracts,
    files,
    gate,
    new_home,
    outputs,
    quarantine,
    review,
    run,
    snapshots,
    sql,
    status,
    tax,
    terminal,
)
from pfetl_assets.cli.repeats import abridged
from pfetl_assets.errors import PfetlError, RunFailed, no_space_message
from pfetl_assets.home import Home
from pfetl_assets.wording import first_line


class _Commands(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        """In the order in which a new user needs them."""
        return list(self.commands)

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except click.NoSuchOption as error:
            if error.option_name in ("--home", "--verbose"):
                advice = (
                    f"{error.option_name} goes before the command, as in `pfetl --home DIR --verbose run`."
                )
                raise click.UsageError(advice, error.ctx) from None
            raise
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:  # noqa: BLE001 (no traceback unless it is asked for)
            if context.params["verbose"]:
                terminal.warn(traceback.format_exc())
            terminal.warn(_explained(error, context.obj), style="red")
            context.exit(error.exit_status if isinstance(error, PfetlError) else 1)


def _explained(error: Exception, home: Home | None) -> str:
    # Only Dagster's stores are reached through SQLAlchemy, whose errors name no file.
    is_dagsters = type(error).__module__.startswith("sqlalchemy")
    place = (home.dagster if is_dagsters else home.path) if home else None
    if message := no_space_message(error, default=place):
        return message
    if isinstance(error, RunFailed):
        return abridged(str(error), error.run_id)
    if isinstance(error, PermissionError):  # on Windows, most often a file that is open in Excel
        return f"{error}\nClose any program that has it open, or check its permissions."
    if isinstance(error, PfetlError | OSError):
        return str(error)
    if (duckdb := sys.modules.get("duckdb")) and isinstance(error, duckdb.CatalogException):
        remedy = "If an earlier version of pfetl published the warehouse, `pfetl run` brings it up to date."
        return f"{first_line(error)}\n{remedy}"
    return f"pfetl failed: {type(error).__name__}: {error}\nRun with --verbose for the traceback."


def _tune_process() -> None:
    # The matrices are small, and the threads that wait for the next one would spin on cores that Polars needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Dagster's imports make a million objects that live to the end, and each full collection would walk them all.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.option("--home", metavar="DIR", help="The folder with the inbox. Default: PFETL_HOME, else ./data.")
@click.option("--verbose", is_flag=True, help="Show each step, and tracebacks.")
@click.version_option(__version__, prog_name="pfetl")
@click.pass_context
def main(context: click.Context, home: str | None, verbose: bool) -> None:
    """Turns a folder of financial exports into a warehouse of traceable figures.

    Try `pfetl demo`. For your own files, run `pfetl init`, put them in the inbox, and run `pfetl run`.
    """
    terminal.prepare_streams()
    _tune_process()
    context.obj = (
        Home.at(home, default="data/demo") if context.invoked_subcommand == "demo" else Home.at(home)
    )


for _command in (
    new_home.demo,
    new_home.init,
    run.run,
    review.review,
    run.ui,
    backfill.backfill,
    status.status,
    files.files,
    quarantine.quarantine,
    quarantine.accept,
    sql.sql,
    outputs.explain,
    outputs.report,
    outputs.export,
    tax.tax,
    snapshots.snapshot,
    snapshots.restore,
    snapshots.verify,
    files.extract,
    files.forget,
    contracts.contracts,
    gate.gate,
):
    main.add_command(_command)
