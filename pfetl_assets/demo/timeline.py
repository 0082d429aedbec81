"""The months and financial years that the household's history covers."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from pfetl_assets.demo.layouts.files import Period


@dataclass(frozen=True)
class Timeline:
    """`length` calendar months, the last of which stops at `until`."""

    until: date
    length: int

    @property
    def months(self) -> list[date]:
        """The first day of each month."""
        end = self.until.year * 12 + self.until.month
        return [date(index // 12, index % 12 + 1, 1) for index in range(end - self.length, end)]

    @property
    def start(self) -> date:
        return self.months[0]

    @property
    def statement_days(self) -> list[date]:
        return [min(month_end(month), self.until) for month in self.months]

    @property
    def financial_years(self) -> list[Period]:
        years = range(financial_year(self.start), financial_year(self.until) + 1)
        return [(date(year, 4, 1), min(date(year + 1, 3, 31), self.until)) for year in years]

    def growth(self, day: date, rate: float) -> float:
        """How far an amount that rises by `rate` every April has grown since the start."""
        return (1 + rate) ** (financial_year(day) - financial_year(self.start))


def financial_year(day: date) -> int:
    return day.year - (day.month < 4)


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def next_weekday(day: date) -> date:
    """The day itself, or the Monday after a weekend."""
    return day if day.weekday() < 5 else day + timedelta(days=7 - day.weekday())
