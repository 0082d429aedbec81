"""Futures and options. They are no holdings: only the profit or loss of closing a position counts."""

from collections import defaultdict, deque
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import MONEY, QUANTITY, ZERO, to_paisa
from pfetl_assets.finance.dates import fy, not_after
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import DERIVATIVE, PROVENANCE, Bronze, stacked
from pfetl_assets.sources.platforms import in_use
from pfetl_assets.wording import plain

_SCHEMA = {
    **dict.fromkeys(("account", "source", "contract"), pl.String()),
    **dict.fromkeys(("expiry", "opened_on", "closed_on"), pl.Date()),
    "quantity": QUANTITY,
    **dict.fromkeys(("buy_value", "sell_value", "charges"), MONEY),
    "_artifact_id": pl.String(),
    "_source_row": pl.Int64(),
    "line": pl.String(),
}


class Fill(NamedTuple):
    account: str
    source: str
    contract: str
    expiry: date | None
    date: date
    side: str
    quantity: Decimal
    amount: Decimal
    charges: Decimal
    artifact_id: str
    source_row: int

    def cut(self, quantity: Decimal) -> tuple["Fill", "Fill"]:
        """The part and the rest, which takes the rounding."""
        amount, charges = (
            to_paisa(whole * quantity / self.quantity) for whole in (self.amount, self.charges)
        )
        part = self._replace(quantity=quantity, amount=amount, charges=charges)
        return part, self._replace(
            quantity=self.quantity - quantity, amount=self.amount - amount, charges=self.charges - charges
        )


def derivative_trades(bronze: Bronze, as_of: date) -> pl.DataFrame:
    """Text for the gate."""
    rows = stacked(
        DERIVATIVE, (adapt(bronze) for platform in in_use(bronze) for adapt in platform.derivatives)
    )
    return rows.with_columns(
        key=pl.concat_str("source", "key", separator=" "), in_scope=not_after(pl.col("_date"), as_of)
    ).sort("_date", pl.col("time").fill_null("24:00:00"), "side", *PROVENANCE)


def derivative_lots(f_derivative_trades: pl.DataFrame, settings: Settings, as_of: date) -> pl.DataFrame:
    fills = f_derivative_trades.with_columns(pl.col("charges").fill_null(ZERO)).select(
        *Fill._fields[:-2], *PROVENANCE
    )
    lots = pl.DataFrame(
        [_lot(*pair) for pair in _matched(map(Fill._make, fills.iter_rows()))], _SCHEMA, orient="row"
    )
    is_unsettled = pl.col("closed_on").is_null() & (pl.col("expiry") < as_of).fill_null(False)
    day = pl.coalesce("closed_on", pl.when(is_unsettled).then("expiry"), as_of)
    gross = pl.col("sell_value") - pl.col("buy_value")
    return lots.with_columns(
        person=owner(settings),
        kind=pl.when(pl.col("contract").str.contains(r"^OPT|[\d ][CP]E$"))
        .then(pl.lit("options"))
        .otherwise(pl.lit("futures")),
        status=pl.coalesce(
            pl.when(pl.col("closed_on").is_not_null()).then(pl.lit("closed")),
            pl.when(is_unsettled).then(pl.lit("unsettled")),
            pl.lit("open"),
        ),
        date=day,
        fy=fy(day),
        profit=gross - pl.col("charges"),
        turnover=gross.abs(),
    )


def _matched(fills: Iterator[Fill]) -> Iterator[tuple[Fill, Fill | None]]:
    """Each opening with its closing, and then those that have none. A sale may open a position."""
    queues: defaultdict[tuple[str, str], deque[Fill]] = defaultdict(deque)
    for fill in fills:
        queue = queues[fill.account, fill.contract]
        while fill.quantity and queue and queue[0].side != fill.side:
            quantity = min(fill.quantity, queue[0].quantity)
            (opening, rest), (closing, fill) = queue.popleft().cut(quantity), fill.cut(quantity)
            queue.extendleft([rest] if rest.quantity else [])
            yield opening, closing
        queue.extend([fill] if fill.quantity else [])
    yield from ((fill, None) for queue in queues.values() for fill in queue)


def _lot(opening: Fill, closing: Fill | None) -> tuple[object, ...]:
    values = {fill.side: fill.amount for fill in (opening, closing) if fill}
    is_long, last = opening.side == "buy", closing or opening
    closes = (
        opening.expiry,
        opening.contract,
        "FO",
        "sell" if is_long else "buy",
        opening.quantity,
        "PRICE",
        opening.account,
    )
    return (
        *(
            opening.account,
            opening.source,
            opening.contract,
            opening.expiry,
            opening.date,
            closing and closing.date,
        ),
        opening.quantity if is_long else -opening.quantity,
        *(values.get("buy"), values.get("sell"), opening.charges + (closing.charges if closing else ZERO)),
        *(last.artifact_id, last.source_row, ",".join(map(plain, closes))),
    )
