"""`demo` and `init`, the two commands that make a home."""

from datetime import date, timedelta

import click

from pfetl_assets.cli import run, terminal
from pfetl_assets.errors import UsageError
from pfetl_assets.home import Home, write_whole
from pfetl_assets.shipped import TEMPLATES
from pfetl_assets.wording import counted

_DEMO_MARK = ".demo"  # holds the day on which the invented history ends


@click.command()
@click.pass_obj
def init(home: Home) -> None:
    """Make a home for your own files.

    It has an inbox, commented settings, and empty templates for the hand-kept files.
    """
    from pfetl_assets.control.plane import open_control
    from pfetl_assets.warehouse.stored_files import put_back

    is_emptied = not any(home.inbox.glob("*"))
    home.create()
    with home.lock(), open_control(home) as control:
        if is_emptied and (returned := list(put_back(home, control))):
            terminal.say(f"Put {counted(len(returned), 'stored file')} back in {home.inbox}")
    for template in sorted(TEMPLATES.iterdir()):
        target = (home.path if template.suffix == ".toml" else home.inbox) / template.name
        terminal.say(f"{'Kept' if target.exists() else 'Made'} {target}")
        if not target.exists():
            write_whole(target, template.read_bytes())
    terminal.say(f"\nPut your exports in {home.inbox}, then run `{terminal.command(home)} run`.")
    terminal.say("The CSV files there are optional: they are for what no export shows.")


@click.command()
@click.option("--ui", "with_ui", is_flag=True, help="Then start the Dagster UI.")
@click.pass_obj
def demo(home: Home, with_ui: bool) -> None:
    """Make an invented household in data/demo and publish it."""
    from pfetl_assets.demo.household import write_household
    from pfetl_assets.demo.partner import SETTINGS, write_partner

    mark = home.path / _DEMO_MARK
    if not mark.exists():
        if home.control.exists() or any(not path.name.startswith(".") for path in home.inbox.glob("*")):
            raise UsageError(f"{home.path} holds your own files. Give the demo an empty folder with --home.")
        home.create()
        write_whole(mark, str(date.today().replace(day=1) - timedelta(days=1)).encode())
    terminal.warn(f"Inventing a household in {home.inbox}")
    until = date.fromisoformat(mark.read_text("utf-8"))
    write_household(home.inbox, until=until)
    write_partner(home.inbox, until=until)
    if not home.settings_file.exists():
        write_whole(home.settings_file, SETTINGS.encode())
    run.publish(home)
    terminal.say(
        f"\nNext: `{terminal.command(home)} ui` opens Dagster, and `pfetl init` makes a home for your own files."
    )
    if with_ui:
        run.serve_ui(home)
