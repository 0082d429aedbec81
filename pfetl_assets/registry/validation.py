"""Faults that show only when contracts are read together."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.producers import producer_faults
from pfetl_assets.wording import suggestion

Tables = Mapping[str, Contract]  # by name, in lower case


def faults_between(
    files: Mapping[str, Contract],
    faults_of: Callable[[Contract, Tables], Iterable[str]],
    unique: Sequence[str],
    sound: Iterable[Contract] = (),
) -> Iterator[str]:
    """`files` maps each file's name to its contract. They join the `sound` ones, and share no `unique` key."""
    together = {f"pfetl's {contract.table}": contract for contract in sound} | dict(files)
    tables = {contract.table.lower(): contract for contract in together.values()}
    yield from _duplicates(together, unique)
    for name, contract in files.items():
        for fault in (*faults_of(contract, tables), *_input_faults(contract, tables)):
            yield f"{name}: {fault}"


def _duplicates(files: Mapping[str, Contract], unique: Sequence[str]) -> Iterator[str]:
    first_file: dict[tuple[str, str], str] = {}
    for name, contract in files.items():
        for key in unique:
            value = getattr(contract, key)
            if value and (first := first_file.setdefault((key, value.lower()), name)) != name:
                yield f"{name}: the {key} `{value}` is already declared in {first}."
                break


def shipped_faults(contract: Contract, tables: Tables) -> Iterator[str]:
    needed = ["publication_order", "grain", "columns"]
    needed += ["extraction_attribute", "sync_category"] if contract.layer == "bronze" else ["external_logic"]
    for key in needed:
        if not getattr(contract, key):
            yield f"`{key.replace('columns', 'model.fields')}` is missing."
    yield from order_faults(contract, tables, LAYERS[: LAYERS.index(contract.layer) + 1])
    yield from producer_faults(contract)


def order_faults(contract: Contract, tables: Tables, layers: Collection[str]) -> Iterator[str]:
    """Of its inputs in these layers."""
    for name in contract.tables_read:
        source = tables.get(name.lower())
        if (
            source
            and source.layer in layers
            and (source.publication_order or 0) >= (contract.publication_order or 0)
        ):
            yield f"the input {name} is published later. Set publication_order above {source.publication_order}."


def _input_faults(contract: Contract, tables: Mapping[str, Contract]) -> Iterator[str]:
    for name in contract.tables_read:
        source = tables.get(name.lower())
        if source is None:
            yield f"the input {name} is unknown.{suggestion(name, (other.table for other in tables.values()))}"
        elif LAYERS.index(source.layer) > LAYERS.index(contract.layer):
            yield f"the input {name} is from a higher layer. A {contract.layer} table cannot read it."
    for name, column in contract.links:
        parent = tables.get(name.lower())
        if parent and not parent.keeps_unknown_fields and column not in {*parent.types, *parent.later_fields}:
            yield f"{name} has no column `{column}`."
