"""Folds new rows into a table's history, going through only the earlier rows that they concern.

The result, and its order, are those of `fold_editions` on the whole. An `scd2` history keeps the versions that changed
nothing, since a late one may come between them. They have no start date.
"""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.rows import POSITION
from pfetl_assets.gate.strategies import fold_editions
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import WORKING
from pfetl_assets.registry.parts import Materialization

_PLACE, _VERSION = f"{WORKING}place", f"{WORKING}version"


def fold_into(contract: Contract, history: Sequence[PolarsRows], good: PolarsRows) -> PolarsRows:
    """The table. `history` is one frame, or none."""
    if not history:
        return fold_editions(contract, [], good)
    rest, concerned = _split(contract, history[0].frame, [good.frame.drop(POSITION)])
    if scd2 := contract.materialization.scd2:
        rest = rest.drop_nulls(scd2.start_date_field)
    return PolarsRows(_rejoined(rest, _folded(contract, [concerned], good))).numbered()


def extend(
    contract: Contract, history: Sequence[pl.DataFrame], editions: Sequence[pl.DataFrame]
) -> pl.DataFrame:
    """The history after these editions."""
    first, *later = (*history, *editions)
    rest, concerned = _split(contract, first, later) if history else (pl.DataFrame(), first)
    *earlier, last = (concerned, *later)
    if not contract.materialization.scd2:
        return _rejoined(rest, _folded(contract, earlier, PolarsRows(last)))
    merging = {"primary_key": contract.stored_key, "materialization": Materialization(strategy="merge")}
    versions = _folded(contract.model_copy(update=merging), earlier, PolarsRows(last)).with_row_index(
        _VERSION
    )
    dates = _folded(contract, [], PolarsRows(versions)).select(_VERSION, *_date_fields(contract))
    dated = versions.drop(_date_fields(contract), strict=False).join(
        dates, _VERSION, "left", maintain_order="left"
    )
    return _rejoined(rest, dated.drop(_VERSION))


def _split(
    contract: Contract, history: pl.DataFrame, new: Sequence[pl.DataFrame]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The rows that no new one can affect, and the others. If the columns have changed, all are concerned."""
    numbered, dates = history.with_row_index(_PLACE), _date_fields(contract)
    plain = history.drop(dates, strict=False)
    identity = list(contract.primary_key) or [name for name in plain.columns if contract.is_content(name)]
    if not identity or any(rows.drop(dates, strict=False).schema != plain.schema for rows in new):
        return numbered.clear(), plain
    coming = pl.concat(rows[identity].hash_rows() for rows in new)
    is_concerned = history[identity].hash_rows().is_in(coming.implode())
    return numbered.filter(~is_concerned), numbered.filter(is_concerned).drop(dates, strict=False)


def _folded(contract: Contract, earlier: Sequence[pl.DataFrame], last: PolarsRows) -> pl.DataFrame:
    return fold_editions(contract, [*map(PolarsRows, earlier)], last.numbered()).frame.drop(POSITION)


def _rejoined(rest: pl.DataFrame, folded: pl.DataFrame) -> pl.DataFrame:
    """Earlier rows keep their places, and new ones follow."""
    if rest.height:
        folded = pl.concat([folded, rest], how="diagonal_relaxed").sort(
            _PLACE, nulls_last=True, maintain_order=True
        )
    return folded.drop(_PLACE, strict=False)


def _date_fields(contract: Contract) -> list[str]:
    scd2 = contract.materialization.scd2
    return [scd2.start_date_field, scd2.end_date_field] if scd2 else []
