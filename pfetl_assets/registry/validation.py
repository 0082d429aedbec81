"""Faults that show only when contracts are read together."""

import inspect
from collections.abc import Iterator, Mapping

from pfetl_assets.registry.contract import LAYERS, Contract
from pfetl_assets.registry.producers import arguments_offered, import_producer
from pfetl_assets.wording import suggestion


def faults_between(files: Mapping[str, Contract]) -> Iterator[str]:
    """`files` maps each file's name to its contract."""
    tables = {contract.table.lower(): contract for contract in files.values()}
    yield from _duplicates(files)
    for name, contract in files.items():
        for fault in (*_own_faults(contract), *_input_faults(contract, tables), *_producer_faults(contract)):
            yield f"{name}: {fault}"


def _duplicates(files: Mapping[str, Contract]) -> Iterator[str]:
    # Datasets are unique across layers too, because a producer's parameters are named after them.
    for key in ("dataset", "extraction_attribute"):
        first_file: dict[str, str] = {}
        for name, contract in files.items():
            value = getattr(contract, key)
            if value and first_file.setdefault(value.lower(), name) != name:
                yield f"{name}: the {key} `{value}` is already declared in {first_file[value.lower()]}."


def _own_faults(contract: Contract) -> Iterator[str]:
    needed = ["publication_order", "grain", "columns"]
    needed += ["extraction_attribute", "sync_category"] if contract.layer == "bronze" else ["external_logic"]
    for key in needed:
        if not getattr(contract, key):
            yield f"`{key.replace('columns', 'model.fields')}` is missing."


def _input_faults(contract: Contract, tables: Mapping[str, Contract]) -> Iterator[str]:
    for name in (*contract.inputs, *(reference.table for reference in contract.references)):
        source = tables.get(name.lower())
        if source is None:
            yield f"the input {name} is unknown.{suggestion(name, (other.table for other in tables.values()))}"
        elif LAYERS.index(source.layer) > LAYERS.index(contract.layer):
            yield f"the input {name} is from a higher layer. A {contract.layer} table cannot read it."
        elif (source.publication_order or 0) >= (contract.publication_order or 0):
            yield f"the input {name} is published later. Set publication_order above {source.publication_order}."
    for reference in contract.references:
        parent, column = tables.get(reference.table.lower()), reference.column or reference.field
        if parent and column not in [declared.name for declared in parent.columns]:
            yield f"references: {reference.table} has no column `{column}`."


def _producer_faults(contract: Contract) -> Iterator[str]:
    if contract.external_logic is None:
        return
    entrypoint = contract.external_logic.entrypoint
    try:
        parameters = inspect.signature(import_producer(entrypoint)).parameters
    except (ImportError, AttributeError, NameError, SyntaxError, TypeError) as error:
        yield f"the producer {entrypoint} does not import: {error}"
        return
    for name, parameter in parameters.items():
        if name not in arguments_offered(contract) and parameter.default is parameter.empty:
            yield f"the producer {entrypoint} takes `{name}`, which is not among its inputs or args."
