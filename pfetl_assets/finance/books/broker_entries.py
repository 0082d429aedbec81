"""What enters or leaves a broker's cash with no holding behind it: interest, fees, tax, and futures and options."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import rounded, wide
from pfetl_assets.finance.books.chart import Chart
from pfetl_assets.finance.books.model import (
    ADJUSTMENTS,
    BROKER_FEES,
    BROKER_INTEREST,
    FOREIGN_TAX,
    STT,
    TRADING,
    Account,
    Reason,
    Row,
    entry_id,
)
from pfetl_assets.finance.books.names import personal
from pfetl_assets.finance.books.vocabulary import institution_of_source
from pfetl_assets.finance.currency import RUPEE, with_rate
from pfetl_assets.sources.common import PROVENANCE

_OTHER_ENDS = {
    "interest": (BROKER_INTEREST, "Interest on cash at the broker."),
    "foreign_tax": (FOREIGN_TAX, "Withheld from interest."),
    "fee": (BROKER_FEES, "A charge of the broker's."),
    "stt": (STT, "The tax on a trade, which is no part of its cost."),
    "sold_to_cover": (ADJUSTMENTS, "The proceeds went to the employer, for the tax on the vest."),
    "derivatives": (TRADING, "Futures or options closed, after charges."),
}


class BrokerEntry(NamedTuple):
    """Its row's account is the broker's cash."""

    row: Row
    other: Account
    reason: Reason

    @property
    def date(self) -> date:
        return self.row.date


def broker_entries(
    f_broker_cash: pl.DataFrame, f_derivative_lots: pl.DataFrame, rates: pl.DataFrame, base: str, chart: Chart
) -> Iterator[BrokerEntry]:
    """Those of a broker whose holdings a ledger carries are left to it."""
    withheld = f_broker_cash.with_columns(kind=pl.lit("foreign_tax"), amount=-pl.col("foreign_tax"))
    closed = f_derivative_lots.filter(status="closed").with_columns(
        kind=pl.lit("derivatives"), amount="profit", description="contract", currency=pl.lit(RUPEE)
    )
    columns = ("date", "account", "source", "kind", "description", "currency", "amount", *PROVENANCE)
    rows = pl.concat(
        [part.select(columns) for part in (f_broker_cash, withheld, closed)], how="vertical_relaxed"
    )
    rated = with_rate(
        rows.filter(pl.col("kind") != "balance", pl.col("amount") != 0), rates, base
    ).with_columns(
        converted=rounded(wide("amount") * pl.col("fx_rate")),
        turn=pl.int_range(pl.len()).over("date", "account", "kind"),
    )
    for each in rated.drop_nulls("converted").iter_rows(named=True):
        if cash := _cash(each["account"], each["source"], chart):
            other, text = _OTHER_ENDS[each["kind"]]
            row = Row(
                entry_id(each["account"], each["date"], each["kind"], each["turn"]),
                *(each["date"], "trades", cash, each["converted"], each["_artifact_id"], each["_source_row"]),
                *(each["description"], each["amount"], each["currency"]),
            )
            yield BrokerEntry(row, other, Reason("trade", text))


def _cash(account: str, source: str, chart: Chart) -> Account | None:
    """An account that holds nothing shares the cash that statements have sent to its platform."""
    institution, person = institution_of_source(source), chart.settings.person_of(account)
    for broker in chart.brokers:
        if account in broker.accounts or (
            institution and (broker.institution, broker.person) == (institution, person)
        ):
            return None if broker.carried_on else broker.cash
    return chart.open(
        personal(institution, person, chart.settings) if institution else f"{account} cash", "broker"
    )
