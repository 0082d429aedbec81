"""Incremental loads: of each delivery, only the rows that are not older than those already committed."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import polars as pl

from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.polars_casts import cast
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import RAGGED, WORKING, ColumnType
from pfetl_assets.warehouse.own.versions import Delivered, Version
from pfetl_assets.wording import counted

_MARK, _CONTENT, _WITHDRAWN = (WORKING + name for name in ("watermark", "content", "withdrawn"))
_MARK_TYPES = (ColumnType("timestamp"), ColumnType("decimal", 38, 9))


def load_above_watermark(result: Delivered, new: Version, committed: Sequence[Version]) -> None:
    """A file saved over another also replaces that file's rows for the span that it covers, so rows can be mended."""
    mark = pl.col(_MARK)
    _, watermark = _span([old.rows.filter(~pl.col(_WITHDRAWN)) for old in committed])
    low, high = _span(_make_way(result, new))
    known = pl.concat([new.rows[_CONTENT].clear(), *(old.rows[_CONTENT] for old in result.held)])
    is_reached = (mark <= pl.lit(watermark)).fill_null(watermark is not None)
    is_mended = mark.is_between(pl.lit(low), pl.lit(high)).fill_null(False)
    unseen = new.rows.filter(~(pl.col(_CONTENT).is_in(known.implode()) & is_reached))
    loaded = unseen.filter((mark >= pl.lit(watermark)).fill_null(True) | is_mended)
    result.held.append(replace(new, rows=loaded))
    result.filtered += new.rows.height - loaded.height
    if late := unseen.height - loaded.height:
        setter = next(old.path for old in committed if (old.rows[_MARK] == watermark).any())
        shown = f"{watermark.normalize():f}" if isinstance(watermark, Decimal) else watermark
        result.note(
            new,
            f"has {counted(late, 'new row')} below the watermark, {shown}, which are left out. "
            f"If that watermark is a slip, correct it in {setter}.",
        )
    if unmarked := loaded[_MARK].null_count():
        result.note(
            new, f"has {counted(unmarked, 'row')} with no time or number as a watermark. They are loaded."
        )


def _make_way(result: Delivered, new: Version) -> list[pl.DataFrame]:
    """Takes away, and gives, the rows that the new version of a file replaces."""
    mark, (first, last) = pl.col(_MARK), _span([new.rows])
    is_covered = mark.is_null() | mark.is_between(pl.lit(first), pl.lit(last)).fill_null(False)
    is_beyond = pl.col(_WITHDRAWN) & (mark > pl.lit(last)).fill_null(False)
    olds = [old.rows for old in result.of_file(new)]
    if withdrawn := sum(rows.filter(is_beyond).height for rows in olds):
        result.note(new, f"was saved over, and now ends earlier: it loses {counted(withdrawn, 'later row')}.")
    replaced = [rows.filter(is_covered | is_beyond) for rows in olds]
    result.superseded += sum(rows.height for rows in replaced)
    result.held = [
        replace(old, rows=old.rows.remove(is_covered | is_beyond)) if old.file == new.file else old
        for old in result.held
    ]
    return replaced


def _span(frames: Sequence[pl.DataFrame]) -> tuple[object, object]:
    marks = pl.concat([rows[_MARK] for rows in frames]) if frames else pl.Series([])
    return marks.min(), marks.max()


def marked(contract: Contract, name: str, versions: Sequence[Version]) -> list[Version]:
    """The watermark is a time or a number, whichever more of its values are."""
    renames = (pair for step in contract.transformations for pair in (step.rename or {}).items())
    aliases = {name.lower(), *(old.lower() for old, new in renames if new == name)}
    current = {version.file: version for version in versions}
    texts = []
    for version in versions:
        column = next((column for column in version.rows.columns if column.lower() in aliases), None)
        if column is None and version.rows.height and version is current[version.file]:
            raise PfetlError(
                f"{version.path} has no column {name}, which is the watermark of {contract.table}."
            )
        is_whole = ~pl.col(RAGGED) if RAGGED in version.rows.columns else pl.lit(True)
        text = pl.when(is_whole).then(column) if column else pl.lit(None, pl.String)
        texts.append(version.rows.with_columns(text.alias(_MARK)))
    readings = [
        [text.select(cast(pl.col(_MARK), pl.String(), kind).alias(_MARK)).to_series() for text in texts]
        for kind in _MARK_TYPES
    ]
    marks = max(readings, key=lambda reading: sum(values.count() for values in reading))
    return _with_withdrawals(
        [
            replace(version, rows=version.rows.with_columns(values, version.content.alias(_CONTENT)))
            for version, values in zip(versions, marks, strict=True)
        ]
    )


def _with_withdrawals(versions: Sequence[Version]) -> list[Version]:
    """Flags the rows that lie beyond the end of their file's correction, as 2052 typed for 2025 does.

    They never held the watermark, so what they kept out in the meantime is loaded after all.
    """
    following: dict[int, Version] = {}
    flagged = []
    for version in reversed(versions):
        end = None
        if (later := following.get(version.file)) and later.corrects(version):
            _, end = _span([later.rows.filter(~pl.col(_WITHDRAWN))])
        is_withdrawn = (pl.col(_MARK) > pl.lit(end)).fill_null(False).alias(_WITHDRAWN)
        following[version.file] = replace(version, rows=version.rows.with_columns(is_withdrawn))
        flagged.append(following[version.file])
    return flagged[::-1]
