"""Writes `docs/reference/tables.md` from the contracts."""

from pathlib import Path

from pfetl_assets import shipped
from pfetl_assets.registry.contract import LAYERS
from pfetl_assets.registry.fields import Column
from pfetl_assets.registry.loading import shared_fields, shipped_registry

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "reference" / "tables.md"
COMMAND = "python -m pfetl_assets_tests.docs.tables"
_OPENING = f"""# Tables

`{COMMAND}` writes this page from the [contracts](contracts.md), so edit those.
These tables and columns are [stable](commands.md#what-is-stable). Silver's `w_*` tables are internal.

`money` is `DECIMAL(18,2)`, in the base currency unless the name ends in `_local`. `quantity` keeps nine decimals and
`price` eight. Rates are fractions, and unknown is null. A column in **bold** is never null. Under Sums, "always" is a
flow, "on one date" a balance that adds up across accounts or holdings, and "never" a rate, price or average."""
_SUMS = {"additive": "always", "semi_additive": "on one date", "non_additive": "never", None: ""}


def page():
    public = [contract for contract in shipped_registry() if not contract.dataset.startswith("w_")]
    layers = {
        layer: sorted((c for c in public if c.layer == layer), key=lambda c: c.dataset) for layer in LAYERS
    }
    blocks = [_OPENING, _table(("Layer", "Tables"), [_index(*layer) for layer in layers.items()])]
    for layer, contracts in layers.items():
        blocks += [f"## {layer.capitalize()}", *(block for c in contracts for block in _section(c))]
    blocks.append("## Shared columns")
    for name in sorted({name for contract in public for name in contract.include}):
        shared = _shared(name)
        blocks += [f"### {name}", _columns(shared, lambda column: column.required)]
    return "\n\n".join(blocks) + "\n"


def _index(layer, contracts):
    return _link(layer.capitalize()), ", ".join(_link(contract.dataset) for contract in contracts)


def _section(contract):
    shared = {column.name for name in contract.include for column in _shared(name)}
    facts = [f"Grain: {contract.grain}."]
    if contract.primary_key:
        facts.append(f"Key: {', '.join(f'`{name}`' for name in contract.primary_key)}.")
    if contract.include:
        facts.append(f"It has the shared columns {' and '.join(map(_link, contract.include))}.")
    if contract.keeps_unknown_fields:
        facts.append("A file's other columns are kept too.")
    yield f"### {contract.dataset}"
    yield f"{_text(contract.description)}\n{' '.join(facts)}"
    own = [column for column in contract.columns if column.name not in shared]
    if any(column.description or column.type != "string" for column in own):
        yield _columns(own, contract.is_required)
    elif own:
        yield f"As text: {', '.join(_name(column, contract.is_required) for column in own)}."


def _shared(name):
    return [Column.model_validate(field) for field in shared_fields(name, [shipped.CONTRACTS])]


def _columns(columns, is_required):
    rows = [(_name(c, is_required), c.type, _SUMS[c.additivity], _text(c.description)) for c in columns]
    return _table(("Column", "Type", "Sums", "Meaning"), rows)


def _name(column, is_required):
    return f"**`{column.name}`**" if is_required(column) else f"`{column.name}`"


def _table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _link(heading):
    return f"[{heading}](#{heading.lower()})"


def _text(description):
    """Markdown would end a cell at a bar, and hide `<ticker>` as a tag."""
    return " ".join(description.split()).replace("|", r"\|").replace("<", r"\<")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
