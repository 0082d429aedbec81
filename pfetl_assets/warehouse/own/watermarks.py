"""Incremental loads: of each delivery, only the rows that are not older than those already committed."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.polars_casts import cast
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import RAGGED, WORKING, ColumnType
from pfetl_assets.warehouse.own.versions import Delivered, Version
from pfetl_assets.wording import counted

_MARK, _CONTENT = f"{WORKING}watermark", f"{WORKING}content"
_MARK_TYPES = (ColumnType("timestamp"), ColumnType("decimal", 38, 9))


def load_above_watermark(result: Delivered, new: Version, committed: Sequence[Version]) -> None:
    """A file saved over another also replaces that file's rows for the span that it covers, so rows can be mended."""
    mark, (first, last) = pl.col(_MARK), _span([new])
    _, watermark = _span(committed)
    is_covered = mark.is_null() | mark.is_between(pl.lit(first), pl.lit(last)).fill_null(False)
    replaced = [replace(old, rows=old.rows.filter(is_covered)) for old in result.held if old.path == new.path]
    result.held = [
        replace(old, rows=old.rows.filter(~is_covered)) if old.path == new.path else old
        for old in result.held
    ]
    result.superseded += sum(old.rows.height for old in replaced)

    known = (
        pl.concat([old.rows[_CONTENT] for old in result.held])
        if result.held
        else pl.Series([], dtype=pl.UInt64)
    )
    is_repeat = pl.col(_CONTENT).is_in(known.implode()) & (mark <= pl.lit(watermark)).fill_null(
        watermark is not None
    )
    low, high = _span(replaced)
    is_due = (mark >= pl.lit(watermark)).fill_null(True) | mark.is_between(
        pl.lit(low), pl.lit(high)
    ).fill_null(False)
    unseen = new.rows.filter(~is_repeat)
    loaded = unseen.filter(is_due)
    result.held.append(replace(new, rows=loaded))
    result.filtered += new.rows.height - loaded.height
    if late := unseen.height - loaded.height:
        result.notes.append(
            (
                new.delivery,
                f"{new.path} has {counted(late, 'new row')} below the watermark, {watermark}, which are left out.",
            )
        )
    if unmarked := loaded[_MARK].null_count():
        result.notes.append(
            (
                new.delivery,
                f"{new.path} has {counted(unmarked, 'row')} with no time or number as a watermark. They are loaded.",
            )
        )


def _span(versions: Sequence[Version]) -> tuple[object, object]:
    marks = pl.concat([version.rows[_MARK] for version in versions]) if versions else pl.Series([])
    return marks.min(), marks.max()


def marked(contract: Contract, name: str, versions: Sequence[Version]) -> list[Version]:
    """The watermark is a time or a number, whichever more of its values are."""
    aliases = {
        name.lower(),
        *(
            old.lower()
            for s in contract.transformations
            for old, new in (s.rename or {}).items()
            if new == name
        ),
    }
    texts = []
    for version in versions:
        column = next((column for column in version.rows.columns if column.lower() in aliases), None)
        if column is None and version.rows.height:
            raise PfetlError(
                f"{version.path} has no column {name}, which is the watermark of {contract.table}."
            )
        is_whole = ~pl.col(RAGGED) if RAGGED in version.rows.columns else pl.lit(True)
        texts.append(
            version.rows.select(pl.when(is_whole).then(column).alias(_MARK))
            if column
            else pl.DataFrame(schema={_MARK: pl.String})
        )
    readings = [
        [text.select(cast(pl.col(_MARK), pl.String(), kind).alias(_MARK)).to_series() for text in texts]
        for kind in _MARK_TYPES
    ]
    marks = max(readings, key=lambda reading: sum(values.count() for values in reading))
    return [
        replace(version, rows=version.rows.with_columns(values, version.content.alias(_CONTENT)))
        for version, values in zip(versions, marks, strict=True)
    ]
