"""The rows that the user's own files give a Bronze table.

They are worked out from the stored versions of those files, so a rebuild gives just what the runs gave. A
*delivery* is what arrived between two commits. A run that fails starts no new one, which is why a watermark
advances only on commit.
"""

from collections.abc import Sequence
from itertools import compress, groupby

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
                _replace(result, result.of_file(version), version)
            else:
                _append(result, version)
    return result


def _replace(result: Delivered, olds: Sequence[Version], new: Version) -> None:
    going = [any(held is old for old in olds) for held in result.held]
    result.superseded += sum(held.rows.height for held in compress(result.held, going))
    result.held = [*(held for held, goes in zip(result.held, going, strict=True) if not goes), new]


def _append(result: Delivered, new: Version) -> None:
    """A file saved over another either corrects it or is a further delivery."""
    corrected = [old for old in result.of_file(new)[-1:] if new.corrects(old)]
    if dropped := sum(int((~old.content.is_in(new.content.implode())).sum()) for old in corrected):
        result.note(
            new,
            f"was saved over, and {counted(dropped, 'row')} of its earlier version no longer count. "
            "If each version is a further delivery, give the source a watermark_field.",
        )
    repeated = [old for old in result.of_file(new) if old.artifact_id == new.artifact_id]
    _replace(result, [*corrected, *repeated], new)
