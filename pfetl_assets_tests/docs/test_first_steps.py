"""What a new user meets first on the command line."""

import subprocess
import sys

import pytest
from click.testing import CliRunner

from pfetl_assets.cli.main import main
from pfetl_assets.cli.repeats import abridged
from pfetl_assets_tests.homes import make_home, pfetl, publish
from pfetl_assets_tests.tiny import TINY, trades_file

IMPORTS = """import sys
from pfetl_assets.cli.main import main
main(standalone_mode=False)
print("imported:", *sorted({"dagster", "polars", "pydantic"} & set(sys.modules)))"""


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [(["--help"], "Commands:"), (["sql", "SELECT quantity * 6 FROM f_Trades"], "42")],
)
def test_quick_commands_import_nothing_slow(tmp_path, arguments, answer):
    home = make_home(tmp_path, trades_file(7))
    publish(home, TINY)
    command = [sys.executable, "-c", IMPORTS, "--home", str(home.path), *arguments]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert answer in printed
    assert printed.splitlines()[-1] == "imported:"


def test_help_cuts_no_summary_short():
    commands = CliRunner().invoke(main, ["--help"], terminal_width=78).output.partition("Commands:")[2]
    assert len(commands.strip().splitlines()) == len(main.commands)
    assert "..." not in commands


def test_a_shared_option_after_the_command_is_shown_its_place(tmp_path):
    assert "before the command" in pfetl(make_home(tmp_path), "run", "--verbose", status=2).stderr


def test_a_fault_in_a_deleted_file_says_how_to_be_rid_of_it(tmp_path):
    home = make_home(tmp_path, trades_file("many"))
    publish(home, TINY)
    (home.inbox / "trades.csv").unlink()
    assert '`pfetl forget "trades.csv"`' in pfetl(home, "run", status=1).stderr


def test_a_failure_repeats_itself_only_three_times():
    rates = [f"  a.csv row {n}: No rate is known on 2021-11-0{n}." for n in range(1, 10)]
    lines_to_copy = [f"  b.csv row {n}: Add this line:\ndate\n2021-11-0{n}" for n in range(1, 6)]
    rest = ["silver.b fails is_known:", *lines_to_copy]
    assert abridged("\n".join(["silver.a fails has_rate:", *rates, *rest]), "0123456789") == "\n".join(
        [
            "silver.a fails has_rate:",
            *rates[:3],
            "  and more like these: see `pfetl status --run 01234567`.",
            *rest,
        ]
    )
