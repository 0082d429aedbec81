"""What a run was asked to do, and what came of it."""

from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from pfetl_assets.control.runs import Failure, Simulation, State
from pfetl_assets.gate.verdict import Verdict
from pfetl_assets.warehouse.receipts import Receipt

if TYPE_CHECKING:
    import polars as pl

COMPARED = ("gold.Core_Monthly_Fact", "gold.Tax_Year_Summary")


@dataclass(frozen=True)
class Request:
    selection: frozenset[str] = frozenset()  # table names; none means all
    as_of: date | None = None
    rebuild: bool = False


@dataclass
class Outcome:
    run_id: str
    state: State = State.STARTED
    stage: str = "start"
    as_of: date | None = None
    earlier: dict[str, Receipt] = field(default_factory=dict)  # the publication that the run found
    receipts: dict[str, Receipt] = field(default_factory=dict)  # the tables that it wrote
    reused: set[str] = field(default_factory=set)  # those of them that stood, and were not made again
    retired: set[str] = field(default_factory=set)  # those that it drops, since their contracts have gone
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # the tables that it gated, written or not
    over_limit: set[str] = field(default_factory=set)  # those with more rejected rows than they allow
    all_accepted: set[str] = field(default_factory=set)  # those whose rejected rows the user has all accepted
    paths: dict[str, str] = field(default_factory=dict)  # of artifacts, for naming rows
    before: dict[str, "pl.DataFrame"] = field(default_factory=dict)  # the `COMPARED` tables as it found them
    simulation: Simulation | None = None
    failures: list[Failure] = field(default_factory=list)

    @property
    def is_in_warehouse(self) -> bool:
        return self.state in (State.FULLY_COMMITTED, State.RECOVERY_REQUIRED)

    @property
    def fault(self) -> str | None:
        return "\n".join(failure.message for failure in self.failures) if self.failures else None

    def start_over(self) -> None:
        """Forgets what was written to a warehouse that proved corrupt."""
        for found in (
            self.receipts,
            self.reused,
            self.verdicts,
            self.over_limit,
            self.all_accepted,
            self.failures,
        ):
            found.clear()
