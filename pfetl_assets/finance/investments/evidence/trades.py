"""Orders as trades: each with an ISIN, an owner, an amount in the base currency and a place in time."""

from collections.abc import Sequence

import polars as pl

from pfetl_assets.decimals import NO_MONEY, PRICE, QUANTITY, rounded, wide
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.finance.investments.evidence.shared_funds import counted_once, without_retold
from pfetl_assets.finance.investments.instruments.references import with_isin
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import ACQUISITIONS, DISPOSALS, HAND_KEPT, PAYOUTS

_PAYOUT_DAYS = 20  # between a record date and the payment


def trades(
    w_orders: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    w_shared_holdings: pl.DataFrame,
    w_folio_balances: pl.DataFrame,
    settings: Settings,
    sides: Sequence[str] = (*ACQUISITIONS, *DISPOSALS),
) -> pl.DataFrame:
    instruments = d_investment_master.select("isin", instrument_currency="currency")
    amount = pl.coalesce("amount", rounded(wide("quantity") * wide("price")))
    local = (
        with_isin(w_orders.filter(pl.col("side").is_in(sides)), w_instrument_references)
        .pipe(without_retold, settings)
        .pipe(_without_divided_payouts)
        .pipe(counted_once, w_shared_holdings, w_folio_balances)
        .join(instruments, "isin", "left", maintain_order="left")
        .with_columns(
            person=owner(settings),
            exchange_day=pl.coalesce("_exchange_day", "date"),
            currency=pl.coalesce("currency", "instrument_currency"),
            price_local=pl.coalesce("price", rounded(wide("amount") / wide("quantity"), PRICE)),
            amount_local=amount,
            charges_local=pl.col("charges").fill_null(NO_MONEY),
            foreign_tax_local=pl.col("foreign_tax").fill_null(NO_MONEY),
            quantity_tolerance=pl.col("_quantity_tolerance").fill_null(pl.lit(0, QUANTITY)),
        )
    )
    return _in_execution_order(_converted(local, f_currency_fx_rates, base_currency(d_currency)))


def _without_divided_payouts(orders: pl.DataFrame) -> pl.DataFrame:
    """A broker gives a trust's payout as one dividend. Its parts in a trades file take its place."""
    is_part = pl.col("side").is_in(PAYOUTS) & (pl.col("side") != "dividend")
    days = pl.date_ranges(
        pl.col("date").dt.offset_by(f"-{_PAYOUT_DAYS}d"), pl.col("date").dt.offset_by(f"{_PAYOUT_DAYS}d")
    )
    parts = orders.filter(is_part).select("account", "isin", date=days).explode("date").unique()
    marked = orders.join(parts.with_columns(is_divided=True), parts.columns, "left", maintain_order="left")
    is_whole = (pl.col("side") == "dividend") & (pl.col("source") != HAND_KEPT)
    return marked.filter(~(is_whole & pl.col("is_divided").is_not_null())).drop("is_divided")


def purchases(w_trades: pl.DataFrame) -> pl.DataFrame:
    return w_trades.filter(pl.col("side").is_in(ACQUISITIONS))


def sales(w_trades: pl.DataFrame) -> pl.DataFrame:
    return w_trades.filter(pl.col("side").is_in(DISPOSALS))


def transfer_orders(w_orders: pl.DataFrame, w_instrument_references: pl.DataFrame) -> pl.DataFrame:
    """Units that moved to another account or scheme, or left the household, with no sale."""
    moves = w_orders.filter(pl.col("side").is_in(["transfer", "gift", "merger"]))
    targets = with_isin(moves.select(isin="to_isin", name="to_name"), w_instrument_references)
    return _in_execution_order(
        with_isin(moves, w_instrument_references).with_columns(to_isin=targets["isin"])
    )


def _converted(rows: pl.DataFrame, rates: pl.DataFrame, base: str) -> pl.DataFrame:
    """A statement's own rupee amount is what was paid, so it wins; then its rate; then that day's rate."""
    applies = (pl.col("currency") != base) & (base == RUPEE)
    paid, paid_charges = (pl.when(applies).then(name) for name in ("amount_inr", "charges_inr"))
    implied = rounded(wide(paid) / wide(pl.when(pl.col("amount_local") != 0).then("amount_local")), PRICE)
    rate = pl.coalesce("own_rate", "fx_rate")
    return (
        rows.with_columns(own_rate=pl.coalesce(pl.when(applies).then("fx_rate"), implied))
        .pipe(with_rate, rates, base)
        .with_columns(
            fx_rate=rate,
            amount=pl.coalesce(paid, rounded(wide("amount_local") * wide(rate))),
            charges=pl.coalesce(paid_charges, rounded(wide("charges_local") * wide(rate))),
            foreign_tax=rounded(wide("foreign_tax_local") * wide(rate)),
            rate_age=pl.when(pl.col("own_rate").is_null())
            .then((pl.col("date") - pl.col("fx_date")).dt.total_days())
            .fill_null(0),
            base=pl.lit(base),
        )
    )


def _in_execution_order(rows: pl.DataFrame) -> pl.DataFrame:
    """A buy with no time opens its day, and a sale with none closes it."""
    untimed = pl.when(pl.col("side").is_in(DISPOSALS)).then(pl.lit("24:00:00")).otherwise(pl.lit(""))
    broker_account = pl.when(pl.col("source") != HAND_KEPT).then("account")
    order = ("date", pl.coalesce("time", untimed), "source", broker_account, "_position", "_artifact_id")
    return rows.sort(order).with_columns(sequence=pl.int_range(1, pl.len() + 1, dtype=pl.Int64))
