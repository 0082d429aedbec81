"""The gate for the warehouse, whose tables are Polars frames."""

from collections.abc import Callable, Sequence

import polars as pl

from pfetl_assets.gate import passage
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.passage import Gated, Occasion
from pfetl_assets.registry.contract import Contract


def gate(
    contract: Contract,
    source: pl.DataFrame,
    read: Callable[[str], pl.DataFrame],
    earlier: Sequence[pl.DataFrame] = (),
    occasion: Occasion | None = None,
) -> Gated[pl.DataFrame]:
    editions = [PolarsRows(frame) for frame in earlier]
    gated = passage.gate(
        contract, PolarsRows(source), lambda table: PolarsRows(read(table)), editions, occasion
    )
    return Gated(gated.good.frame, gated.bad.frame, gated.table.frame, gated.verdict)
