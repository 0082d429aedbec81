"""What is particular to each bank, card issuer, wallet and payment app.

Most need only a line of `names.csv`. One whose files do not name it, or have a quirk, has a module here with an
`INSTITUTION`, which is found by being there.
"""

import csv
import importlib
import pkgutil
import re
from pathlib import Path

from pfetl_assets.sources.statements.institution import Institution


def _listed() -> list[Institution]:
    with Path(__file__).with_name("names.csv").open(encoding="utf-8", newline="") as file:
        return [
            Institution(row["name"], row["words"], row["ifsc"], row["kind"] or None)
            for row in csv.DictReader(file)
        ]


INSTITUTIONS: tuple[Institution, ...] = (
    *(
        importlib.import_module(f"{__name__}.{each.name}").INSTITUTION
        for each in pkgutil.iter_modules(__path__)
    ),
    *_listed(),
)


def institution_in(text: str) -> str | None:
    """The name of the first that the text names."""
    named = (
        each.name
        for each in INSTITUTIONS
        if re.search(rf"(?i)\b(?:{each.words}|{re.escape(each.name)})\b", text)
    )
    return next(named, None)
