"""Puts the sections into one file that needs nothing else."""

import os
import shlex
from importlib.util import find_spec
from pathlib import Path

import jinja2

from pfetl_assets.home import Home, replacing
from pfetl_assets.report import health, household, independence, investments, overview, tax
from pfetl_assets.report.published import Published
from pfetl_assets.warehouse.connection import reading
from pfetl_assets.wording import printable

_PAGE = Path(__file__).with_name("page")
_SECTIONS = (
    overview.opening,
    household.net_worth,
    household.cash_flow,
    investments.allocation,
    investments.holdings,
    tax.tax,
    independence.independence,
    health.health,
)


def write_report(home: Home) -> Path:
    with reading(home) as warehouse:
        data = Published(warehouse)
        sections = [section(data) for section in _SECTIONS]
        hint = _explain_hint(data, home)
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    page = pages.get_template("report.html").render(data=data, sections=sections, hint=hint, plotly=_plotly())
    with replacing(home.reports / "report.html") as partial:
        partial.write_text(page, "utf-8")
    return home.reports / "report.html"


def _explain_hint(data: Published, home: Home) -> str | None:
    """It names the home, since the report cannot know from which folder it will be typed."""
    if not data.rows("FROM Core_Monthly_Fact LIMIT 1"):
        return None
    path = f'"{home.path}"' if os.name == "nt" else shlex.quote(str(home.path))
    return f"pfetl --home {path} explain Core_Monthly_Fact month={data.as_of:%Y-%m} net_worth_market"


def _plotly() -> str:
    """Its script alone: importing the package would take longer than all the rest."""
    spec = find_spec("plotly")
    assert spec
    assert spec.origin
    return (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_text("utf-8")
