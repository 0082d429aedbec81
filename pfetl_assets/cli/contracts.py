"""`contracts`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from pfetl_assets.cli import terminal
from pfetl_assets.home import Home, replacing
from pfetl_assets.wording import counted

if TYPE_CHECKING:
    from pfetl_assets.registry.catalog import Registry

_HEADER = ("table", "version", "origin", "strategy", "columns", "rules", "grain")


@click.command()
@click.option(
    "--odcs",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write each as an Open Data Contract Standard file.",
)
@terminal.json_option
@click.pass_obj
def contracts(home: Home, odcs: Path | None, as_json: bool) -> None:
    """Check and list the contracts: pfetl's, and your own."""
    from pfetl_assets.datasets.registry import home_registry

    registry = home_registry(home)
    rows = [
        (
            contract.table,
            contract.version,
            contract.origin,
            contract.materialization.strategy,
            len(contract.columns),
            len(contract.quality.row_rules) + len(contract.quality.dataset_rules),
            contract.grain,
        )
        for contract in registry
    ]
    if as_json:
        terminal.say_json([dict(zip(_HEADER, row, strict=True)) for row in rows])
    else:
        terminal.say_table(_HEADER, rows, right=(4, 5))
    own = sum(contract.origin == "own" for contract in registry)
    terminal.warn(f"No fault in {counted(len(registry), 'contract')}, {own} from {home.contracts}.")
    if odcs:
        _export(registry, odcs.expanduser())


def _export(registry: "Registry", folder: Path) -> None:
    import yaml

    from pfetl_assets.registry.odcs import odcs_document

    folder.mkdir(parents=True, exist_ok=True)
    for contract in registry:
        text = yaml.safe_dump(odcs_document(contract), sort_keys=False, allow_unicode=True, width=110)
        with replacing(folder / f"{contract.table}.odcs.yaml") as partial:
            partial.write_text(text, encoding="utf-8")
    terminal.warn(f"Wrote {counted(len(registry), 'file')} in {folder}.")
