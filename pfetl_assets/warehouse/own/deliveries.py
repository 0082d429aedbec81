"""The rows that the user's own files give a Bronze table.

They are worked out from the stored versions of those files, so a rebuild gives just what the runs gave. A
*delivery* is what arrived between two commits. A run that fails starts no new one, which is why a watermark
advances only on commit.
"""

from collections.abc import Sequence
from itertools import groupby

from pfetl_assets.registry.contract import Contract
from pfetl_assets.warehouse.own.versions import Delivered, Version
from pfetl_assets.warehouse.own.watermarks import load_above_watermark, marked
from pfetl_assets.wording import counted


def replaces_whole(contract: Contract) -> bool:
    """Whether a file saved over another always takes its place."""
    source, strategy = contract.source, contract.materialization.strategy
    return bool(source and source.load_mode == "full" and strategy != "append")


def delivered(contract: Contract, versions: Sequence[Version]) -> Delivered:
    """`versions` are in order of arrival."""
    assert contract.source
    result = Delivered()
    if contract.source.watermark_field:
        versions = marked(contract, contract.source.watermark_field, versions)
    for _, batch in groupby(versions, key=lambda version: version.delivery):
        committed = list(result.held)
        for version in batch:
            if contract.source.watermark_field:
                load_above_watermark(result, version, committed)
            elif replaces_whole(contract):
                _replace(result, [old for old in result.held if old.path == version.path], version)
            else:
                _append(result, version)
    return result


def _replace(result: Delivered, olds: Sequence[Version], new: Version) -> None:
    result.superseded += sum(old.rows.height for old in olds)
    result.held = [*(held for held in result.held if not any(held is old for old in olds)), new]


def _append(result: Delivered, new: Version) -> None:
    """A file saved over another corrects it if they share a row, and is otherwise a further delivery."""
    olds = [held for held in result.held if held.path == new.path][-1:]
    kept = [old.content.is_in(new.content.implode()) for old in olds]
    is_correction = bool(olds) and (
        kept[0].any() or (olds[0].rows.height == new.rows.height == 1 and _is_edit(olds[0], new))
    )
    if is_correction and (dropped := int((~kept[0]).sum())):
        note = (
            f"{new.path} was saved over, and {counted(dropped, 'row')} of its earlier version no longer count. "
            "If each version is a further delivery, give the source a watermark_field."
        )
        result.notes.append((new.delivery, note))
    _replace(result, olds if is_correction else [], new)


def _is_edit(old: Version, new: Version) -> bool:
    """Files of one row can share no row, so they go by their first cell."""
    return bool(old.rows[0, 0] == new.rows[0, 0])
