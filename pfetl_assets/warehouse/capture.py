"""Takes the inbox into the control plane, and finds out what each file is and what it means for the others."""

import logging
from pathlib import Path

import polars as pl

from pfetl_assets.control.artifacts import Artifacts, artifact_id
from pfetl_assets.control.evidence import Evidence, paths_of
from pfetl_assets.control.model import Event, Summary
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.tracking import track
from pfetl_assets.overlaps.rulings import rulings
from pfetl_assets.overlaps.versions import versions_of
from pfetl_assets.sources.document import span
from pfetl_assets.sources.events import packed_events
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.protected import Locked
from pfetl_assets.warehouse.artifact_reader import ArtifactReader, Outcome
from pfetl_assets.warehouse.inbox import InboxFile, look, placements, template_ids, without_templates

log = logging.getLogger("pfetl")
_ARRIVALS = ("new", "changed", "changed_back")


def capture(
    inbox: Path, control: ControlPlane, reader: ArtifactReader, run_id: str, *, reread: bool
) -> Evidence:
    artifacts = control.artifacts
    known, forgotten = artifacts.files(), artifacts.forgotten()
    ids, times = _store_bytes(inbox, control, forgotten)
    files, events = track(without_templates(known), placements(ids, known, forgotten))
    stored, described = artifacts.stored(), artifacts.all()
    signatures = {
        id_: each.summary.signature for id_, each in described.items() if not each.summary.is_locked
    }
    unread = {
        id_: path
        for id_, path in paths_of(files).items()
        if id_ in stored and (reread or signatures.get(id_) != reader.signature(path))
    }
    outcomes = reader.read(unread)
    with control.transaction():
        for id_, outcome in outcomes:
            _describe(
                artifacts,
                id_,
                outcome,
                reader.signature(unread[id_]),
                is_compared=reader.is_compared(unread[id_]),
            )
        if files != known:
            artifacts.replace_files(files)
        artifacts.record(run_id, events)
        _keep_times(artifacts, ids, times, events)
        _rule(artifacts)
    return control.evidence()


def _store_bytes(
    inbox: Path, control: ControlPlane, forgotten: set[str]
) -> tuple[dict[str, str | None], dict[str, int]]:
    """Each path's artifact, and its time. Bytes are committed before anything reads them, so they survive."""
    ids, times = {}, {}
    with control.transaction():
        for sighting in look(inbox):
            id_ = ids[sighting.path] = sighting.identify()
            times[sighting.path] = sighting.saved_at
            if id_ is None:
                log.warning("%s is still being written, and is left for the next run.", sighting.path)
            elif sighting.content is None:
                control.artifacts.describe(id_, _unread(sighting))
            elif id_ not in forgotten | template_ids():
                control.artifacts.store(sighting.content)  # which also renews a damaged copy
    return ids, times


def _unread(sighting: InboxFile) -> Summary:
    refusal = "UNRECOGNISED" if sighting.is_foreign else "REJECTED"
    return Summary.model_validate({"signature": "", "refusal": refusal, "reason": sighting.refusal})


def _describe(artifacts: Artifacts, id_: str, outcome: Outcome, signature: str, *, is_compared: bool) -> None:
    if not isinstance(outcome, Reading):
        summary = Summary(
            signature=signature,
            refusal="REJECTED" if isinstance(outcome, Rejected) else "UNRECOGNISED",
            reason=str(outcome),
            is_locked=isinstance(outcome, Locked),
        )
    else:
        relatives = artifacts.relate(id_, outcome.lineage.entries) if outcome.lineage else ()
        summary = summary_of(outcome, artifacts.content(id_) if is_compared else b"", signature, relatives)
        artifacts.store_events(id_, packed_events(outcome) if is_compared else b"")
    artifacts.describe(id_, summary)


def summary_of(
    reading: Reading, content: bytes, signature: str = "", relatives: tuple[str, ...] = ()
) -> Summary:
    dated = [
        frame for frame in reading.tables.values() if content and {"_date", "_sheet"} <= {*frame.columns}
    ]
    is_text = bool(dated) and not any(frame["_sheet"].count() for frame in dated)
    opening, closing = reading.opening_balance, reading.closing_balance
    return Summary(
        # Once the password comes, the same bytes give other rows, which Bronze must then take in.
        signature=f"{signature} locked" if reading.wants_password else signature,
        is_locked=reading.wants_password,
        kind=reading.kind,
        versioning=reading.versioning,
        account=reading.account,
        basis=reading.basis,
        period=reading.period,
        span=span(pl.concat(frame["_date"] for frame in dated)) if dated else None,
        latest=reading.latest,
        rows={attribute: frame.height for attribute, frame in reading.tables.items()},
        warnings=reading.warnings,
        age=reading.lineage.age if reading.lineage else (),
        relatives=relatives,
        proof=reading.proof,
        balances=None if opening is None or closing is None else (opening, closing),
        is_partial=reading.is_partial,
        has_balances=any(columns.balance for columns in reading.events.values()),
        size=len(content),
        start=artifact_id(content[: content.find(b"\n")]) if is_text else None,
        ends_in_a_line=is_text and not content.endswith((b"\n", b"\r")),
    )


def _keep_times(
    artifacts: Artifacts, ids: dict[str, str | None], times: dict[str, int], events: list[Event]
) -> None:
    """A content keeps the time of its arrival, so that copying or touching its file changes nothing."""
    untimed = {id_ for id_, artifact in artifacts.all().items() if artifact.saved_at is None}
    arrived = {event.path for event in events if event.event in _ARRIVALS}
    for path, id_ in ids.items():
        if id_ and (path in arrived or id_ in untimed):
            artifacts.mark_saved(id_, times[path])


def _rule(artifacts: Artifacts) -> None:
    described = artifacts.all()
    found = rulings(versions_of(artifacts.files(), described, artifacts.stored_events, artifacts.content))
    for id_, artifact in described.items():
        if found.get(id_) != artifact.ruling:
            artifacts.rule(id_, found.get(id_))
