"""Takes the inbox into the control plane, and finds out what each file is."""

import logging
from dataclasses import replace
from functools import partial
from pathlib import Path

from pfetl_assets.control.evidence import Evidence, paths_of
from pfetl_assets.control.model import Summary
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.tracking import track
from pfetl_assets.sources.model import Reading, Rejected, Versioning
from pfetl_assets.sources.protected import Locked
from pfetl_assets.warehouse.inbox import look, placements
from pfetl_assets.warehouse.library import Library, Outcome

log = logging.getLogger("pfetl")
_CUT = "It is its previous version, ending in the middle of a line. Check its last row: it may have been cut."


def capture(inbox: Path, control: ControlPlane, library: Library, run_id: str, *, reread: bool) -> Evidence:
    known, forgotten = control.artifacts.files(), control.artifacts.forgotten()
    seen = placements(_store_bytes(inbox, control, forgotten), known, forgotten)
    stored = control.artifacts.stored()
    files, events = track(known, seen, partial(_hand_kept_tables, library, stored))
    signatures = {
        id_: artifact.summary.signature
        for id_, artifact in control.artifacts.all().items()
        if not artifact.summary.is_locked
    }
    unread = {
        id_: path
        for id_, path in paths_of(files).items()
        if id_ in stored and (reread or signatures.get(id_) != library.signature(path))
    }
    outcomes = library.read(unread)
    earlier = {file.current: file.versions[-2] for file in files if len(file.versions) > 1}
    with control.transaction():
        for id_, outcome in outcomes:
            if (
                isinstance(outcome, Reading)
                and earlier.get(id_) in stored
                and _is_cut(control, id_, earlier[id_])
            ):
                outcome = replace(outcome, warnings=(*outcome.warnings, _CUT))
            control.artifacts.describe(id_, _summary(control, id_, outcome, library.signature(unread[id_])))
        if files != known:
            control.artifacts.replace_files(files)
        control.artifacts.record(run_id, events)
    return control.evidence()


def _store_bytes(inbox: Path, control: ControlPlane, forgotten: set[str]) -> dict[str, str | None]:
    """Bytes are committed before anything reads them, so they survive whatever happens next."""
    ids = {}
    with control.transaction():
        for sighting in look(inbox):
            id_ = ids[sighting.path] = sighting.identify()
            if id_ is None:
                log.warning("%s is still being written, and is left for the next run.", sighting.path)
            elif sighting.content is None:
                control.artifacts.describe(
                    id_, Summary(signature="", refusal="REJECTED", reason=sighting.refusal)
                )
            elif id_ not in forgotten:
                control.artifacts.store(sighting.content)  # which also renews a damaged copy
    return ids


def _hand_kept_tables(library: Library, stored: set[str], id_: str, path: str) -> set[str]:
    """None for the user's own sources, where January's file may well leave as February's arrives."""
    outcome = next(library.read({id_: path}))[1] if id_ in stored and not library.is_own(path) else None
    if isinstance(outcome, Reading) and outcome.versioning == Versioning.HAND_KEPT:
        return set(outcome.tables)
    return set()


def _is_cut(control: ControlPlane, id_: str, earlier: str) -> bool:
    """A text file cut inside its last cell reads well, with 10 in the place of 100."""
    new, old = control.artifacts.content(id_), control.artifacts.content(earlier)
    return old.startswith(new) and not set(old[len(new) - 1 : len(new) + 1]) & set(b"\r\n")


def _summary(control: ControlPlane, id_: str, outcome: Outcome, signature: str) -> Summary:
    if not isinstance(outcome, Reading):
        is_rejected = isinstance(outcome, Rejected)
        return Summary(
            signature=signature,
            refusal="REJECTED" if is_rejected else "UNRECOGNISED",
            reason=str(outcome),
            is_locked=isinstance(outcome, Locked),
        )
    return Summary(
        signature=signature,
        kind=outcome.kind,
        versioning=outcome.versioning,
        account=outcome.account,
        period=outcome.period,
        latest=outcome.latest,
        rows={attribute: frame.height for attribute, frame in outcome.tables.items()},
        warnings=outcome.warnings,
        age=outcome.lineage.age if outcome.lineage else (),
        relatives=control.artifacts.relate(id_, outcome.lineage.entries) if outcome.lineage else (),
    )
