"""The published tables and the journal as files, for other tools."""

from pathlib import Path

from pfetl_assets.errors import UsageError
from pfetl_assets.exporting.beancount import write_journal
from pfetl_assets.exporting.tables import Scope, write_tables
from pfetl_assets.home import Home, folder_name, replacing
from pfetl_assets.settings import Settings
from pfetl_assets.settings.tax import checked_year
from pfetl_assets.warehouse.connection import reading
from pfetl_assets.wording import suggestion

FORMATS = ("parquet", "csv", "xlsx", "beancount")


def export_path(home: Home, form: str) -> Path:
    return home.exports / (f"pfetl.{form}" if form in ("xlsx", "beancount") else form)


def export(home: Home, form: str, person: str | None = None, fy: str | None = None) -> Path:
    """Gives the folder, or the one file. A part of the tables goes beside the whole, under its own name."""
    target, scope = export_path(home, form), Scope(person, fy)
    if any(scope):
        _check(scope, form, home.settings())
        name = "-".join(filter(None, (person and folder_name(person, home.settings().people), fy)))
        target = target.with_name(f"{name}-{target.name}")
    with reading(home) as warehouse, replacing(target) as partial:
        if form == "beancount":
            write_journal(warehouse, partial)
        else:
            write_tables(warehouse, form, partial, scope)
    return target


def _check(scope: Scope, form: str, settings: Settings) -> None:
    people = [settings.default_person, *settings.people]
    if form == "beancount":
        raise UsageError(
            "The journal balances only as a whole. Leave out --person and --fy, or choose another format."
        )
    if scope.person and scope.person not in people:
        raise UsageError(f'"{scope.person}" is not listed under [people].{suggestion(scope.person, people)}')
    try:
        checked_year(scope.fy or "2024-25")
    except ValueError as error:
        raise UsageError(str(error)) from None
