"""One corporate action, and when two reports are of the same one."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from datetime import date
from decimal import Decimal
from fractions import Fraction

import polars as pl

from pfetl_assets.decimals import QUANTITY

SPLIT, BONUS, MERGER, DEMERGER = "split", "bonus", "merger", "demerger"
COST_SHARE = pl.Decimal(12, 10)
SAME_EVENT_DAYS = 10  # people type the record date, which follows the ex-date

_SCHEMA = pl.Schema(
    {"date": pl.Date(), "isin": pl.String(), "kind": pl.String(), "new": QUANTITY, "old": QUANTITY}
    | {"to_isin": pl.String(), "cost_share": COST_SHARE, "source": pl.String()}
    | {"_artifact_id": pl.String(), "_source_row": pl.Int64()}
)


@dataclass(frozen=True)
class Action:
    date: date
    isin: str
    kind: str
    new: Decimal
    old: Decimal
    to_isin: str | None
    cost_share: Decimal | None
    source: str
    artifact_id: str
    source_row: int

    @property
    def factor(self) -> Fraction:
        """What a split or bonus multiplies a holding by."""
        return Fraction(self.new) / Fraction(self.old) + (self.kind == BONUS)


def is_near(one: date, other: date, days: int = SAME_EVENT_DAYS) -> bool:
    return abs((one - other).days) <= days


def actions_of(rows: pl.DataFrame) -> list[Action]:
    shaped = pl.concat([pl.DataFrame(schema=_SCHEMA), rows], how="diagonal").select(_SCHEMA.names())
    return [Action(*row) for row in shaped.iter_rows()]


def frame_of(actions: Iterable[Action]) -> pl.DataFrame:
    return pl.DataFrame(list(map(astuple, actions)), schema=_SCHEMA, orient="row")
