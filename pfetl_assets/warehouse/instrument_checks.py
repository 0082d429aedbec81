"""Lets a run that has failed still judge every instrument.

Otherwise an order with an unreadable quantity would never reach the instrument master, whose checks would pass
although its ISIN is wrong too. The tables that lead to the master are gated whatever failed before them, and are
shown the rejected orders and holdings. Nothing is written by then, so those rows reach no figure.
"""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.gate import casts
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.pipeline import Gated
from pfetl_assets.registry.contract import Contract

ALWAYS_GATED = (
    "silver.d_Investment_Benchmark_Master",
    "silver.w_Instrument_References",
    "silver.d_Investment_Master",
)
NAME_INSTRUMENTS = ("silver.w_Orders", "silver.w_Holdings")


def with_rejected(contract: Contract, gated: Gated[pl.DataFrame], is_open: Sequence[bool]) -> pl.DataFrame:
    """The table and those of its rejected rows that nobody has accepted. What could not be read is null."""
    rejected = casts.typed(PolarsRows(gated.bad.filter(pl.Series(is_open))), contract.types).frame
    return pl.concat([gated.table, rejected.select(gated.table.columns)])
