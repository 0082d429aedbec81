"""Incremental loads: of each delivery, only the rows that are not older than those already committed."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby

import polars as pl

from pfetl_assets.datasets.deliveries import FILE, Delivered, Version
from pfetl_assets.errors import PfetlError
from pfetl_assets.gate.engines.polars_casts import cast
from pfetl_assets.registry.contract import Contract
from pfetl_assets.registry.fields import RAGGED, WORKING, ColumnType
from pfetl_assets.wording import counted

_MARK, _CONTENT, _WITHDRAWN = (WORKING + name for name in ("watermark", "content", "withdrawn"))
_MARK_TYPES = (ColumnType("timestamp"), ColumnType("decimal", 38, 9))


def load_above_watermarks(
    contract: Contract, result: Delivered, overwritten: Sequence[Version], new: Sequence[Version]
) -> bool:
    """`overwritten` are the last loaded versions of the files in `new`. False if loading must start again.

    A watermark is a time or a number, whichever more of its values are.
    """
    versions = [*overwritten, *new]
    readings = _readings(contract, versions)
    before = result.marks_read or [0] * len(readings)
    read = [
        count + sum(marks.count() for marks in own[len(overwritten) :])
        for count, own in zip(before, readings, strict=True)
    ]
    kind = read.index(max(read))
    marked = _with_withdrawals(
        [
            replace(version, rows=version.rows.with_columns(marks, version.content.alias(_CONTENT)))
            for version, marks in zip(versions, readings[kind], strict=True)
        ]
    )
    has_new_kind = bool(result.held) and kind != before.index(max(before))
    if has_new_kind or any(old.rows[_WITHDRAWN].any() for old in marked[: len(overwritten)]):
        return False
    result.marks_read = read
    for _, batch in groupby(marked[len(overwritten) :], lambda version: version.stored.delivery):
        committed = result.rows if result.held else None
        for version in batch:
            _load(result, version, committed)
    return True


def _load(result: Delivered, new: Version, committed: pl.DataFrame | None) -> None:
    """A file saved over another also replaces that file's rows for the span that it covers, so rows can be mended."""
    if not result.held:
        result.rows = pl.concat([result.rows, new.rows.clear()], how="diagonal_relaxed")
    mark, standing = pl.col(_MARK), result.rows.clear() if committed is None else committed
    _, watermark = _span(standing.filter(~pl.col(_WITHDRAWN)))
    low, high = _span(_make_way(result, new))
    is_reached = (mark <= pl.lit(watermark)).fill_null(watermark is not None)
    is_mended = mark.is_between(pl.lit(low), pl.lit(high)).fill_null(False)
    unseen = new.rows.filter(~(pl.col(_CONTENT).is_in(result.rows[_CONTENT].implode()) & is_reached))
    loaded = unseen.filter((mark >= pl.lit(watermark)).fill_null(True) | is_mended)
    result.add(new, loaded)
    result.filtered += new.rows.height - loaded.height
    if late := unseen.height - loaded.height:
        setter = standing.filter(mark == pl.lit(watermark))["_file"][0]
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


def _make_way(result: Delivered, new: Version) -> pl.DataFrame:
    """Takes away, and gives, the rows that the new version of a file replaces."""
    mark, (first, last), is_its = pl.col(_MARK), _span(new.rows), pl.col(FILE) == new.stored.file
    is_covered = is_its & (mark.is_null() | mark.is_between(pl.lit(first), pl.lit(last)).fill_null(False))
    is_beyond = is_its & pl.col(_WITHDRAWN) & (mark > pl.lit(last)).fill_null(False)
    replaced = result.rows.filter(is_covered | is_beyond)
    if withdrawn := replaced.filter(is_beyond).height:
        result.note(new, f"was saved over, and now ends earlier: it loses {counted(withdrawn, 'later row')}.")
    if replaced.height:
        result.supersede(is_covered | is_beyond)
    return replaced


def _span(rows: pl.DataFrame) -> tuple[object, object]:
    return rows[_MARK].min(), rows[_MARK].max()


def _readings(contract: Contract, versions: Sequence[Version]) -> list[list[pl.Series]]:
    """Each version's watermarks, as each type."""
    assert contract.source
    name = str(contract.source.watermark_field)
    renames = (pair for step in contract.transformations for pair in (step.rename or {}).items())
    aliases = {name.lower(), *(old.lower() for old, new in renames if new == name)}
    current = {version.stored.file: version for version in versions}
    texts = []
    for version in versions:
        column = next((column for column in version.rows.columns if column.lower() in aliases), None)
        if column is None and version.rows.height and version is current[version.stored.file]:
            raise PfetlError(
                f"{version.stored.path} has no column {name}, which is the watermark of {contract.table}."
            )
        is_whole = ~pl.col(RAGGED) if RAGGED in version.rows.columns else pl.lit(True)
        text = pl.when(is_whole).then(column) if column else pl.lit(None, pl.String)
        texts.append(version.rows.with_columns(text.alias(_MARK)))
    return [
        [text.select(cast(pl.col(_MARK), pl.String(), kind).alias(_MARK)).to_series() for text in texts]
        for kind in _MARK_TYPES
    ]


def _with_withdrawals(versions: Sequence[Version]) -> list[Version]:
    """Flags the rows that lie beyond the end of their file's correction, as 2052 typed for 2025 does.

    They never held the watermark, so what they kept out in the meantime is loaded after all.
    """
    following: dict[int, Version] = {}
    flagged = []
    for version in reversed(versions):
        end = None
        if (later := following.get(version.stored.file)) and later.corrects(version):
            _, end = _span(later.rows.filter(~pl.col(_WITHDRAWN)))
        is_withdrawn = (pl.col(_MARK) > pl.lit(end)).fill_null(False).alias(_WITHDRAWN)
        following[version.stored.file] = replace(version, rows=version.rows.with_columns(is_withdrawn))
        flagged.append(following[version.stored.file])
    return flagged[::-1]
