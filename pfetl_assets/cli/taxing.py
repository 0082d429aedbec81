"""`tax`."""

from pathlib import Path

import click

from pfetl_assets.cli import terminal
from pfetl_assets.home import Home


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
    """Estimate a year's tax and write its schedules.

    FY is a financial year, such as 2024-25.
    """
    from pfetl_assets.cli import tax_files, tax_form_112a, tax_text, tax_year

    years = tax_year.published_years(home.existing(), fy, person)
    header = tax_form_112a.header_from(template, fy) if template else tax_form_112a.usual_header(fy)
    with home.lock():
        written = tax_files.write_schedules(home, years, header, is_everybody=person is None)
    for year in years:
        tax_text.say_year(year)
        tax_text.say_files(written[year.person], has_template=template is not None)
        terminal.say()
    tax_text.say_limits()
