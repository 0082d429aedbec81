"""The rates of return of any set of positions, at every closing date."""

from dataclasses import dataclass

import numpy as np

from pfetl_assets.finance.investments.returns.money_weighted import Flows, Indexes, Members
from pfetl_assets.finance.investments.returns.time_weighted import Days
from pfetl_assets.finance.investments.xirr import Floats


@dataclass(frozen=True)
class Rates:
    actual: Flows
    after_tax: Flows
    in_benchmark: Flows
    has_benchmark: Members
    days: Days
    closings: Indexes  # places among the days

    def of(self, members: Members) -> dict[str, Floats]:
        """A benchmark is compared only with the positions that it covers."""
        own, covered = self.actual.xirr(members), members & self.has_benchmark
        benchmark = self.in_benchmark.xirr(covered)
        comparable = own if (covered == members).all() else self.actual.xirr(covered)
        whole = self.actual.value(members)
        return {
            "xirr": own,
            "after_tax_xirr": self.after_tax.xirr(members),
            "benchmark_xirr": benchmark,
            "excess_xirr": comparable - benchmark,
            "benchmark_value": np.where(covered.any(), self.in_benchmark.value(covered), np.nan).round(2),
            "benchmark_coverage": self.actual.value(covered) / np.where(whole > 0, whole, np.nan),
            **self.days.measures(members, self.closings),
        }
