"""Puts the gate's findings into words, with the file and row that each came from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pfetl_assets.control.evidence import Evidence
from pfetl_assets.control.model import DISPLACED, Event
from pfetl_assets.control.plane import ControlPlane
from pfetl_assets.control.quarantine import QuarantinedRow
from pfetl_assets.gate.verdict import Finding, Offence, Place, Verdict
from pfetl_assets.registry.contract import Contract
from pfetl_assets.warehouse.receipts import Receipt, stored_receipts
from pfetl_assets.wording import counted, grouped, row_in

SHOWN = 50  # rejected rows spelt out for each table; `pfetl quarantine` lists them all
_GAPS = "history_has_no_gaps"


class Notice(NamedTuple):
    subject: str  # a table, or the inbox
    rule: str
    message: str


def attention(control: ControlPlane) -> list[Notice]:
    """The warnings about the inbox as last captured and the tables as last published."""
    evidence = control.evidence()
    last = control.runs.last_committed()
    losses = (
        [event for event in control.artifacts.events(last.run_id) if event.event == DISPLACED] if last else []
    )
    found = notices(evidence, stored_receipts(control), [event for event in losses if event.detail])
    if waiting := sum(standing.state == "PENDING" for standing in evidence.standings):
        message = f"The figures leave out {counted(waiting, 'new or changed file')}: see `pfetl files`."
        return [Notice("inbox", "pending", f"{message} A full `pfetl run` takes in all."), *found]
    return found


def notices(evidence: Evidence, receipts: Mapping[str, Receipt], losses: Sequence[Event]) -> list[Notice]:
    about_files = [Notice("inbox", DISPLACED, f"{event.path}: {event.detail}") for event in losses]
    about_files += [
        Notice("inbox", (standing.left_out or "file").lower(), f"{standing.path}: {text}")
        for standing, text in evidence.warnings()
    ]
    about_tables = [
        Notice(table, finding.rule, message)
        for table, receipt in sorted(receipts.items())
        for finding in receipt.verdict.with_severity("warn")
        for message in (_gaps(finding) if finding.rule == _GAPS else _examples(finding, evidence.paths))
    ]
    return about_files + about_tables


def _gaps(finding: Finding) -> list[str]:
    """Until a first backfill nearly every series has one, so they are told as one."""
    remedy = "`pfetl backfill` fetches what it can; meta.m_Market_Coverage lists them."
    return [f"The daily price history has {counted(finding.rows, 'gap')}. {remedy}"]


def where(places: Sequence[Place], paths: Mapping[str, str]) -> str:
    named = ((paths.get(place.artifact_id, place.artifact_id), place.row) for place in places)
    return " and ".join(f"{file} {row_in(file, row)}" if row else file for file, row in named)


def said(offence: Offence, paths: Mapping[str, str]) -> str:
    return f"{where(offence.places, paths)}: {offence.message}" if offence.places else offence.message


def blocking_findings(contract: Contract, verdict: Verdict, paths: Mapping[str, str]) -> Iterator[str]:
    """With the warnings about the same source rows, which may need the same edit."""
    blocking = verdict.with_severity("block")
    for finding in blocking:
        yield _listed(f"{contract.table} fails {finding.rule}:", _examples(finding, paths))
    stopped = {place for finding in blocking for offence in finding.examples for place in offence.places}
    for finding in verdict.with_severity("warn"):
        if same := [said(offence, paths) for offence in finding.examples if stopped & {*offence.places}]:
            yield _listed(f"{contract.table} also fails {finding.rule}:", same)


def too_many_rejects(
    contract: Contract, judged: int, unaccepted: Sequence[QuarantinedRow], paths: Mapping[str, str]
) -> str | None:
    limit = contract.quarantine.max_ratio
    if len(unaccepted) / judged <= limit:
        return None
    lines = [
        f"[{row.id}] {said(Offence(' '.join(row.errors), place_of(row)), paths)}"
        for row in unaccepted[:SHOWN]
    ]
    if len(unaccepted) > SHOWN:
        lines.append(f"and {grouped(len(unaccepted) - SHOWN)} more: see `pfetl quarantine`.")
    allowed = f"more than the {limit:.4g} of its rows that it allows" if limit else "and allows none"
    lines.append('Correct each row, or leave it out with `pfetl accept ID --reason "..."`, and run again.')
    return _listed(f"{contract.table} rejected {counted(len(unaccepted), 'row')}, {allowed}:", lines)


def place_of(row: QuarantinedRow) -> tuple[Place, ...]:
    return (Place(row.artifact_id, row.row),) if row.artifact_id else ()


def _examples(finding: Finding, paths: Mapping[str, str]) -> list[str]:
    return [said(offence, paths) for offence in finding.examples]


def _listed(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"  {line}" for line in lines)])
