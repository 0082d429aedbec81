"""The manual keeps up with the contracts, the commands and the settings."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import click
import pytest

from pfetl_assets import cli
from pfetl_assets.cli.main import main
from pfetl_assets.settings import Settings
from pfetl_assets.settings.section import Section
from pfetl_assets_tests.docs import tables

README, DOCS = tables.ROOT / "README.md", tables.ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    """Each relative link, as a file and an anchor."""
    targets = [target.partition("#") for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page))]
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in targets]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def toml_examples(page):
    return [text for language, text in FENCED.findall(page.read_text("utf-8")) if language == "toml"]


def flags(command):
    return {flag for option in command.params if isinstance(option, click.Option) for flag in option.opts}


def keys(annotation):
    """Of a section of the settings, and of all the sections within it."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from keys(field.annotation)
    for inner in get_args(annotation):
        yield from keys(inner)


def test_the_table_reference_is_current():
    is_current = tables.PAGE.read_text("utf-8") == tables.page()
    assert is_current, f"docs/reference/tables.md is out of date. Run `{tables.COMMAND}`."


def test_every_link_leads_somewhere():
    known = {page: anchors(page) for page in PAGES}
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in known[file])
    ]
    assert broken == []


def test_the_readme_links_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} <= {README}


@pytest.mark.parametrize("name", main.commands)
def test_a_command_is_listed_with_just_its_options(name):
    (usage,) = re.findall(
        rf"^\| (?:`[^`]+`, )?`({name}(?: [^`]*)?)`", prose(DOCS / "reference/commands.md"), re.MULTILINE
    )
    assert set(re.findall(r"--[\w-]+", usage)) == flags(main.commands[name])


def test_the_shared_options_are_listed():
    assert flags(main) <= set(re.findall(r"--[\w-]+", prose(DOCS / "reference/commands.md")))


def test_every_setting_is_on_the_settings_page():
    code = " ".join(re.findall(r"`([^`]+)`", prose(DOCS / "reference/settings.md")))
    assert set(keys(Settings)) - set(re.findall(r"\w+", code)) == set()


def test_the_examples_of_settings_are_valid():
    examples = [example for page in PAGES for example in toml_examples(page)]
    assert examples
    for example in examples:
        Settings.model_validate(tomllib.loads(example))


def test_the_template_is_valid_with_every_line_in_use():
    template = (Path(cli.__file__).with_name("templates") / "pfetl.toml").read_text("utf-8")
    settings = tomllib.loads(re.sub(r"^# (?=\[|\w+ = )", "", template, flags=re.MULTILINE))
    assert settings.keys() == Settings.model_fields.keys()
    Settings.model_validate(settings)


def test_the_part_for_using_it_is_read_in_half_an_hour():
    guide = ("start", "add-files", "mend", "file-tax", "plan", "back-up")
    words = sum(len(re.findall(r"[A-Za-z]\S*", (DOCS / f"{name}.md").read_text("utf-8"))) for name in guide)
    assert words < 30 * 200
