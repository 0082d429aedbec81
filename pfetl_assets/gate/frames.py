"""The gate for the warehouse, whose tables are Polars frames."""

from collections.abc import Callable, Sequence

import polars as pl

from pfetl_assets.gate import pipeline
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.pipeline import Gated, RunContext
from pfetl_assets.gate.strategies import fold_editions
from pfetl_assets.registry.contract import Contract


def gate(
    contract: Contract,
    source: pl.DataFrame,
    read: Callable[[str], pl.DataFrame],
    earlier: Sequence[pl.DataFrame] = (),
    run_context: RunContext | None = None,
    fold: Callable[[Contract, Sequence[PolarsRows], PolarsRows], PolarsRows] = fold_editions,
) -> Gated[pl.DataFrame]:
    editions = [PolarsRows(frame) for frame in earlier]
    gated = pipeline.gate(
        contract, PolarsRows(source), lambda table: PolarsRows(read(table)), editions, run_context, fold=fold
    )
    return Gated(gated.good.frame, gated.bad.frame, gated.table.frame, gated.verdict)
