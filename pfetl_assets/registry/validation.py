"""Faults that show only when contracts are read together."""

from collections.abc import Iterable, Iterator, Mapping

from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.producers import producer_faults
from pfetl_assets.wording import suggestion


def faults_between(files: Mapping[str, Contract], sound: Iterable[Contract] = ()) -> Iterator[str]:
    """`files` maps each file's name to its contract. They join the `sound` ones, which are pfetl's."""
    together = {f"pfetl's {contract.table}": contract for contract in sound} | dict(files)
    tables = {contract.table.lower(): contract for contract in together.values()}
    yield from _duplicates(together)
    for name, contract in files.items():
        missing = _own_faults(contract) if contract.is_own else _shipped_faults(contract)
        for fault in (*missing, *_input_faults(contract, tables), *producer_faults(contract)):
            yield f"{name}: {fault}"


def _duplicates(files: Mapping[str, Contract]) -> Iterator[str]:
    first_file: dict[tuple[str, str], str] = {}
    for name, contract in files.items():
        # pfetl's datasets are unique across layers too, because its producers' parameters are named after them.
        for key in ("table",) if contract.is_own else ("dataset", "extraction_attribute", "table"):
            value = getattr(contract, key)
            if value and (first := first_file.setdefault((key, value.lower()), name)) != name:
                yield f"{name}: the {key} `{value}` is already declared in {first}."
                break


def _shipped_faults(contract: Contract) -> Iterator[str]:
    needed = ["publication_order", "grain", "columns"]
    needed += ["extraction_attribute", "sync_category"] if contract.layer == "bronze" else ["external_logic"]
    for key in needed:
        if not getattr(contract, key):
            yield f"`{key.replace('columns', 'model.fields')}` is missing."


def _own_faults(contract: Contract) -> Iterator[str]:
    if contract.layer == "meta":
        yield "the meta layer is pfetl's. Use bronze, silver or gold."
    elif contract.extraction_attribute or contract.sync_category:
        yield "extraction_attribute and sync_category are for pfetl's readers. Use `source: {path: ...}`."
    elif contract.source and (contract.layer != "bronze" or contract.inputs):
        yield "`source` is for a Bronze table without inputs. Set `layer: bronze`, and read it from Silver."
    elif contract.layer == "bronze" and not contract.source:
        yield "a Bronze table needs `source: {path: ...}`, which names its files in the inbox."
    elif not (contract.source or contract.query or contract.external_logic or len(contract.inputs) == 1):
        yield "nothing makes its rows. Give it one input, a `sql` step or `external_logic`."


def _input_faults(contract: Contract, tables: Mapping[str, Contract]) -> Iterator[str]:
    for name in contract.tables_read:
        source = tables.get(name.lower())
        if source is None:
            yield f"the input {name} is unknown.{suggestion(name, (other.table for other in tables.values()))}"
        elif LAYERS.index(source.layer) > LAYERS.index(contract.layer):
            yield f"the input {name} is from a higher layer. A {contract.layer} table cannot read it."
        elif (source.layer == contract.layer or not contract.is_own) and (source.publication_order or 0) >= (
            contract.publication_order or 0
        ):
            yield f"the input {name} is published later. Set publication_order above {source.publication_order}."
    for name, column in contract.links:
        parent = tables.get(name.lower())
        if parent and not parent.keeps_unknown_fields and column not in {*parent.types, *parent.later_fields}:
            yield f"{name} has no column `{column}`."
