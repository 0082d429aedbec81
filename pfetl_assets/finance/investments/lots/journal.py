"""Replays the evidence, day by day, into the journal that every lot table is read from."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import TypeVar

import polars as pl

from pfetl_assets.decimals import MONEY, QUANTITY, ZERO, frame_of, tuples_of
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.finance.investments.evidence.trades import transfer_orders
from pfetl_assets.finance.investments.lots.actions import act_one_day, repay
from pfetl_assets.finance.investments.lots.book import Book
from pfetl_assets.finance.investments.lots.model import (
    Action,
    Balance,
    Basis,
    Position,
    Repayment,
    Reported,
    Source,
    Trade,
    Transfer,
)
from pfetl_assets.finance.investments.lots.reports import before_sales, before_statements, reported_lots
from pfetl_assets.finance.investments.lots.statements import Stated, Statement, balance_one_day, reconcile
from pfetl_assets.finance.investments.lots.trading import trade_one_day
from pfetl_assets.finance.investments.lots.transfers import transfer, transfer_before
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings

Event = TypeVar("Event", Action, Balance, Repayment, Reported, Transfer, Trade)
_SCHEMA = {
    **dict.fromkeys(["number", "lot", "trade", "move", "lot_source_row", "_source_row"], pl.Int64()),
    **dict.fromkeys(["date", "acquired_on", "rank"], pl.Date()),
    **dict.fromkeys(["account", "isin", "kind", "origin", "isin_2018", "given_by"], pl.String()),
    **dict.fromkeys(["lot_artifact_id", "_artifact_id"], pl.String()),
    **dict.fromkeys(["quantity", "units_2018", "stated_quantity"], QUANTITY),
    **dict.fromkeys(["cost", "cost_local", "stripped_loss", "ignored_loss"], MONEY),
    **dict.fromkeys(["sale_value", "sale_value_local", "charges", "charges_local"], MONEY),
    "share": pl.Float64(),
}


def lot_movements(
    w_trades: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    w_corporate_actions: pl.DataFrame,
    w_statements: pl.DataFrame,
    w_statement_holdings: pl.DataFrame,
    w_folio_balances: pl.DataFrame,
    w_shared_holdings: pl.DataFrame,
    w_holdings: pl.DataFrame,
    w_broker_gains: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    """Transfers precede trades, unless they need the day's purchases. A statement shows the day's end."""
    traits = d_investment_master.select(
        "isin", "is_listed", is_fund=pl.col("instrument_type").is_in(["fund", "etf"])
    )
    due = w_corporate_actions.filter(pl.col("date") <= as_of).sort("date", "isin", "kind", "to_isin")
    actions = _by_day(Action, due, traits)
    transfers = _by_day(
        Transfer, _with_givers(transfer_orders(w_orders, w_instrument_references), settings), traits
    )
    trades = _by_day(Trade, w_trades.sort("sequence"), traits, on="exchange_day")
    listed = reported_lots(w_broker_gains, w_holdings, w_instrument_references, w_trades)
    reported = _by_day(Reported, listed.filter(base_currency(d_currency) == RUPEE), traits)
    repayments = _by_day(Repayment, f_investment_dividends.filter(side="repayment"), traits)
    yielding = w_shared_holdings.filter("is_summary").select("isin", "folio", account="cas_account")
    counted = w_folio_balances.join(yielding, ["account", "isin", "folio"], "anti", maintain_order="left")
    balances = _by_day(Balance, counted, traits)
    shared = w_shared_holdings.filter(is_summary=False)
    from_brokers = {Position(*row) for row in shared.select("cas_account", "isin").iter_rows()}
    statements = defaultdict(list)
    for statement in _statements(w_statements, w_statement_holdings, shared):
        statements[statement.source.date].append(statement)
    book = Book()
    renamed: dict[str, str] = {}
    for day in sorted({*actions, *transfers, *trades, *balances, *statements, *repayments}):
        act_one_day(book, actions[day])
        renamed = _with_new_isins(renamed, actions[day])
        moves = [move._replace(isin=renamed.get(move.isin, move.isin)) for move in transfers[day]]
        traded = [trade._replace(isin=renamed.get(trade.isin, trade.isin)) for trade in trades[day]]
        waiting = transfer_before(book, moves, traded)
        for repayment in repayments[day]:
            repay(book, repayment)
        before_sales(book, reported[day], traded)
        trade_one_day(book, traded)
        for move in waiting:
            transfer(book, move)
        balance_one_day(book, balances[day], from_brokers)
        before_statements(book, reported[day])
        for statement in statements[day]:
            reconcile(book, statement)
    return frame_of(([row.get(name) for row in book.journal] for name in _SCHEMA), _SCHEMA)


def _with_givers(transfers: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    sender, receiver = owner(settings), owner(settings, "to_account")
    return transfers.with_columns(
        giver=pl.when(pl.col("to_account").is_not_null(), sender != receiver).then(sender)
    )


def _with_new_isins(renamed: dict[str, str], actions: list[Action]) -> dict[str, str]:
    """A line that names a share by its ISIN from before a split still means that share."""
    new = {a.isin: a.target for a in actions if a.kind == "split" and a.target != a.isin}
    return {old: new.get(isin, isin) for old, isin in renamed.items()} | new if new else renamed


def _by_day(
    kind: type[Event], rows: pl.DataFrame, traits: pl.DataFrame, on: str = "date"
) -> defaultdict[date, list[Event]]:
    named = rows.join(traits, on="isin", maintain_order="left").rename(
        {"_artifact_id": "artifact_id", "_source_row": "source_row"}
    )
    days = defaultdict(list)
    for day, values in zip(named[on].to_list(), tuples_of(named.select(kind._fields)), strict=True):
        days[day].append(kind(*values))
    return days


def _statements(
    statements: pl.DataFrame, holdings: pl.DataFrame, shared: pl.DataFrame
) -> Iterator[Statement]:
    rows: defaultdict[tuple[date, str], dict[str, Stated]] = defaultdict(dict)
    valued = holdings.join(statements, ["date", "account"], "semi")
    columns = ("date", "account", "isin", "quantity", "value", "fx_rate", "_artifact_id", "_source_row")
    for day, account, isin, quantity, value, rate, artifact_id, row in tuples_of(valued.select(columns)):
        basis = Basis((value or ZERO) * rate, value or ZERO)
        rows[day, account][isin] = Stated(quantity, basis, Source(day, artifact_id, row))
    last_whole = pl.when(~pl.col("is_partial")).then("date").forward_fill().shift().over("account")
    ordered = statements.sort("date", "account").with_columns(previous=last_whole)
    dated = ordered.select("date", "account", "_artifact_id", "previous", "is_partial")
    for day, account, artifact_id, previous, is_partial in dated.iter_rows():
        in_cas = _in_cas(shared, account, day)
        yield Statement(account, Source(day, artifact_id), rows[day, account], previous, in_cas, is_partial)


def _in_cas(shared: pl.DataFrame, account: str, day: date) -> dict[str, Position | None]:
    """A broker speaks for a fund only after its last CAS, and only if no other folio can be meant."""
    return {
        row["isin"]: Position(row["cas_account"], row["isin"], row["folio"])
        if day > row["cas_to"] and row["folios"] == 1
        else None
        for row in shared.iter_rows(named=True)
        if row["account"] == account
    }
