"""Every command that the manual shows, run in its page's order on the demo's household."""

import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from pfetl_assets.cli.main import main
from pfetl_assets.filing.form_112a import usual_header
from pfetl_assets_tests.docs.test_manual import FENCED, PAGES
from pfetl_assets_tests.outputs.audit import bean_check

# They install pfetl or run these tests. CI does the first, and `make test-wheel` the installs.
SETTING_UP = ("make demo", "make test", ". .venv/bin/activate", 'pip install "git+URL"')
EXAMPLE_SNAPSHOT = "backups/pfetl-20260331-210000"


def commands(page):
    blocks = (text for language, text in FENCED.findall(page.read_text("utf-8")) if language == "sh")
    lines = (line.partition(" #")[0].strip() for text in blocks for line in text.splitlines())
    return [line for line in lines if line not in SETTING_UP]


@pytest.fixture
def folder(demo, tmp_path, monkeypatch):
    """It has the demo as `data`, and the files that the examples name. No provider is asked, and no server starts."""
    shutil.copytree(demo[0].path, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PFETL_HOME", raising=False)
    monkeypatch.setenv("PFETL_PASSPHRASE", "correct horse")
    monkeypatch.setattr("pfetl_assets.orchestration.server.serve", lambda home, port: 0)
    monkeypatch.setattr("socket.create_server", lambda address: Path("port").open("w"))  # noqa: SIM115
    with Path("data/pfetl.toml").open("a") as settings:
        settings.write("\n[market]\nproviders = []\n")
    Path("112A.csv").write_bytes(usual_header("2024-25").line)
    Path("loans.csv").write_text("id,amount\n1,500\n")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_work(page, folder):
    for language, text in FENCED.findall(page.read_text("utf-8")):
        if language == "yaml" and text.startswith("# loans.yaml"):
            Path("loans.yaml").write_text(text)
    for line in commands(page):
        program, *arguments = shlex.split(line)
        if program == "bean-check":
            assert bean_check(Path(*arguments)) == (0, "")
            continue
        if arguments[-1].startswith(EXAMPLE_SNAPSHOT):
            (arguments[-1],) = map(
                str, Path("backups").glob("*" + arguments[-1].removeprefix(EXAMPLE_SNAPSHOT))
            )
        result = CliRunner().invoke(main, ["--home", "data", *arguments], catch_exceptions=False)
        assert (program, result.exit_code) == ("pfetl", 0), f"{line}\n{result.output}"
