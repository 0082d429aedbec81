"""What the gate says about a table, whichever engine ran it."""

from dataclasses import dataclass
from typing import Literal

ERRORS = "_errors"  # the column of rejected rows that lists every reason
EXAMPLES = 100  # offending rows kept for each rule


@dataclass(frozen=True)
class Counts:
    source: int
    good: int
    quarantined: int = 0
    superseded: int = 0
    filtered: int = 0

    def __post_init__(self) -> None:
        if self.source != self.good + self.quarantined + self.superseded + self.filtered:
            raise AssertionError(f"the gate lost or invented rows: {self}")


@dataclass(frozen=True)
class Place:
    artifact_id: str
    row: int | None


@dataclass(frozen=True)
class Offence:
    message: str
    places: tuple[Place, ...] = ()  # the source rows, where the table traces to them


@dataclass(frozen=True)
class Finding:
    """One rule that did not hold."""

    rule: str
    severity: Literal["quarantine", "block", "warn"]
    rows: int
    examples: tuple[Offence, ...] = ()


@dataclass(frozen=True)
class Verdict:
    counts: Counts
    findings: tuple[Finding, ...] = ()

    def with_severity(self, severity: str) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == severity]
