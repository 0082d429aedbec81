"""The one way in which a table of pfetl's is made: its producer's rows, through its gate."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import polars as pl

from pfetl_assets.gate.frames import gate
from pfetl_assets.gate.pipeline import Gated
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.producers import produce


@dataclass
class Production:
    read: Callable[[str], pl.DataFrame]  # an input or a referenced table, by name
    context: Mapping[str, object]  # what else a producer may ask for

    def make(self, contract: Contract) -> Gated[pl.DataFrame]:
        return self.gate(contract, self.produce(contract))

    def produce(self, contract: Contract) -> pl.DataFrame:
        rows: pl.DataFrame | pl.LazyFrame = produce(contract, self.read, self.context)
        return rows.collect() if isinstance(rows, pl.LazyFrame) else rows

    def gate(self, contract: Contract, frame: pl.DataFrame) -> Gated[pl.DataFrame]:
        return gate(contract, frame, self.read)
