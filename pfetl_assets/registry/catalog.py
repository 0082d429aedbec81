"""All the contracts, in publication order, and how they depend on each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from pfetl_assets.errors import UsageError
from pfetl_assets.registry.contract import LAYERS, Contract, Layer
from pfetl_assets.shipped import fingerprint
from pfetl_assets.wording import suggestion


class Registry:
    def __init__(self, contracts: Iterable[Contract], own_files: str | None = None) -> None:
        self.own_files = own_files  # the fingerprint of the home's folder, just before it was read
        ordered = sorted(
            contracts, key=lambda c: (LAYERS.index(c.layer), c.publication_order or 0, c.dataset)
        )
        self._by_table = {contract.table.lower(): contract for contract in ordered}
        self._by_name = defaultdict(list)
        for table, contract in self._by_table.items():
            self._by_name[table].append(contract)
            self._by_name[contract.dataset.lower()].append(contract)

    def __iter__(self) -> Iterator[Contract]:
        return iter(self._by_table.values())

    def __len__(self) -> int:
        return len(self._by_table)

    def __getitem__(self, table: str) -> Contract:
        return self._by_table[table.lower()]

    @property
    def tables(self) -> set[str]:
        return {contract.table for contract in self}

    def find(self, name: str) -> Contract:
        """The table that a user means by `gold.x`, `gold/x` or just `x`, in any letter case."""
        found = self._by_name.get(name.lower().replace("/", "."), [])
        if len(found) == 1:
            return found[0]
        if found:
            raise UsageError(f"{name} may be {' or '.join(c.table for c in found)}. Give its layer too.")
        raise UsageError(f"There is no table {name}.{suggestion(name, (c.table for c in self))}")

    def layer(self, *layers: Layer) -> list[Contract]:
        return [contract for contract in self if contract.layer in layers]

    def read_by(self, contract: Contract) -> list[Contract]:
        """The tables that its producer and its rules read."""
        return [self[name] for name in contract.tables_read]

    def dependencies(self, contract: Contract) -> list[Contract]:
        implied = self.layer("silver", "gold") if contract.layer == "meta" else []
        return list({source.table: source for source in (*self.read_by(contract), *implied)}.values())

    def downstream(self, tables: Iterable[str]) -> set[str]:
        """These tables, and every table made from them."""
        found = set(tables)
        for contract in self:
            if any(source.table in found for source in self.dependencies(contract)):
                found.add(contract.table)
        return found

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(*map(contract_fingerprint, self))


def contract_fingerprint(contract: Contract) -> str:
    return fingerprint(contract.model_dump_json(exclude_defaults=True))
