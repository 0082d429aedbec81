"""Changes to lots, and dividends, as the books see them. Those that a ledger carries are left to it."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide
from pfetl_assets.finance.books.brokers import Broker
from pfetl_assets.finance.books.model import Account, Row, entry_id
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.sources.common import PROVENANCE

_IS_CARRIED = (pl.col("date") >= pl.col("in_ledger_from")).fill_null(False)


class Trade(NamedTuple):
    """Its row's account is the holdings', and its amount the change in their cost."""

    row: Row
    broker: Broker
    kind: str  # a kind of lot movement; or sale, dividend, or handed_over to a ledger
    isin: str
    quantity: Decimal | None
    is_listed: bool
    proceeds: Decimal = ZERO  # of a sale, after charges; or a dividend, before tax
    part: Decimal = ZERO  # of a gain, that is from the exchange rate; or of a dividend, withheld abroad

    @property
    def date(self) -> date:
        return self.row.date

    @property
    def is_abroad(self) -> bool:
        return self.row.currency != RUPEE


def trades_of(
    w_lot_movements: pl.DataFrame,
    w_trades: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    brokers: list[Broker],
) -> list[Trade]:
    placed = w_broker_accounts.select(
        "account", "isin", "booked_as", "in_ledger_from", "is_listed", "currency"
    )
    lots = w_lot_movements.join(placed, ["account", "isin"], maintain_order="left").filter(~_IS_CARRIED)
    paid = f_investment_dividends.drop("currency").join(placed, ["account", "isin"], maintain_order="left")
    dividends = (
        paid.filter(~_IS_CARRIED)
        .with_columns(kind=pl.col("side").replace_strict({"repayment": "repayment"}, default="dividend"))
        .with_columns(proceeds="amount", part="foreign_tax")
    )
    events = pl.concat([_by_event(lots, w_trades), _handed_over(lots), dividends], how="diagonal_relaxed")
    return list(_as_trades(events, {account: broker for broker in brokers for account in broker.accounts}))


def _by_event(lots: pl.DataFrame, trades: pl.DataFrame) -> pl.DataFrame:
    """A sale's lots as one change."""
    cost = -pl.col("cost")
    revalued = pl.when(pl.col("fx_rate") != 1).then(rounded(-wide("cost_local") * pl.col("fx_rate")))
    return (
        lots.join(trades.select("fx_rate", trade="sequence"), "trade", "left", maintain_order="left")
        .with_columns(
            kind=pl.when(pl.col("sale_value").is_not_null()).then(pl.lit("sale")).otherwise("kind"),
            proceeds=pl.col("sale_value") - pl.col("charges"),
            part=pl.when(pl.col("sale_value").is_not_null()).then(revalued - cost),
        )
        .group_by("date", "account", "isin", "kind", "trade", "move", *PROVENANCE, maintain_order=True)
        .agg(
            pl.col("booked_as", "is_listed", "currency").first(),
            pl.col("cost", "cost_local", "quantity", "proceeds", "part").sum(),
        )
        .filter(pl.any_horizontal(pl.col("cost", "quantity", "proceeds") != 0))
    )


def _handed_over(lots: pl.DataFrame) -> pl.DataFrame:
    """What is held on the day that a ledger begins to carry it leaves its own account."""
    return (
        lots.drop_nulls("in_ledger_from")
        .group_by(
            "account",
            "isin",
            "booked_as",
            "is_listed",
            "currency",
            date="in_ledger_from",
            maintain_order=True,
        )
        .agg(-pl.col("cost", "cost_local", "quantity").sum())
        .filter(pl.col("quantity") != 0)
        .with_columns(kind=pl.lit("handed_over"))
    )


def _as_trades(events: pl.DataFrame, brokers: dict[str, Broker]) -> Iterator[Trade]:
    identity = pl.concat_str("account", "date", "isin", "kind", "quantity", separator="|", ignore_nulls=True)
    numbered = events.with_columns(identity=identity).with_columns(
        identity=pl.format("{}|{}", "identity", pl.int_range(pl.len()).over("identity"))
    )
    # Both sides of a transfer or a corporate action are one entry.
    shared = pl.when(pl.col("move").is_not_null()).then(pl.col("identity").first().over("move"))
    for event in numbered.with_columns(identity=pl.coalesce(shared, "identity")).iter_rows(named=True):
        row = Row(
            entry_id(event["identity"]),
            event["date"],
            "trades",
            Account(event["booked_as"], "holdings"),
            event["cost"] or ZERO,
            event["_artifact_id"],
            event["_source_row"],
            amount_local=event["cost_local"],
            currency=event["currency"],
        )
        proceeds, part = event["proceeds"] or ZERO, event["part"] or ZERO
        kind, isin, quantity = event["kind"], event["isin"], event["quantity"]
        yield Trade(row, brokers[event["account"]], kind, isin, quantity, event["is_listed"], proceeds, part)
