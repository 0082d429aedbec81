"""`tax`."""

import textwrap
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pfetl_assets.cli import terminal
from pfetl_assets.home import Home
from pfetl_assets.wording import money

if TYPE_CHECKING:
    from pfetl_assets.filing.sections import Section


@click.command()
@click.argument("fy")
@click.option("--person", metavar="NAME", help="Only this person. Default: everybody.")
@click.option(
    "--template",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The portal's Schedule 112A template, whose exact header is then used.",
)
@click.pass_obj
def tax(home: Home, fy: str, person: str | None, template: Path | None) -> None:
    """Print a year's tax, and write its pack and schedules.

    FY is a financial year, such as 2024-25.
    """
    from pfetl_assets.filing import files, form_112a, pack
    from pfetl_assets.filing.year import published_years

    years = published_years(home.existing(), fy, person)
    header = form_112a.header_from(template, fy) if template else form_112a.usual_header(fy)
    with home.lock():
        written = files.write_schedules(home, years, header, is_everybody=person is None)
    advice = (
        "" if template else " (for the exact header that the portal wants, give its template with --template)"
    )
    for year in years:
        for section in pack.summary(year):
            _say(section)
        terminal.say_heading(f"Written to {written[year.person][0].parent}")
        for path in written[year.person]:
            terminal.say(path.name + (advice if path.name == files.FORM_112A else ""))
    terminal.say("\n" + _wrapped(pack.LIMITS))


def _say(section: "Section") -> None:
    terminal.say_heading(section.title)
    if section.rows:
        amounts = {
            place
            for row in section.rows
            for place, cell in enumerate(row)
            if isinstance(cell, Decimal | None)
        }
        rows = [
            [money(cell, places=2) if isinstance(cell, Decimal | None) else cell for cell in row]
            for row in section.rows
        ]
        terminal.say_table(section.header, rows, right=amounts)
    for note in section.notes:
        terminal.say(note if "DATE," in note else _wrapped(note))  # a line to paste stays whole


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 110, break_on_hyphens=False)
