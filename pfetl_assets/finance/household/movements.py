"""Everything that moves an account's balance, in the base currency, and the facts drawn from it."""

import polars as pl

from pfetl_assets.finance.currency import base_currency, with_rate
from pfetl_assets.finance.decimals import rounded, wide
from pfetl_assets.finance.household.names import STATEMENT_TRANSFER

_ADJUSTMENTS = ["opening_balance", "balance_raised", "balance_lowered"]
_OUTGOING = ["expense", "transfer_out", "balance_lowered"]


def signed(amount: str) -> pl.Expr:
    """A movement's effect on its account."""
    return pl.when(pl.col("kind").is_in(_OUTGOING)).then(-pl.col(amount)).otherwise(amount).alias(amount)


def movements(
    w_ledger_entries: pl.DataFrame,
    w_opening_balances: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
) -> pl.DataFrame:
    """An amount already in the base currency is taken as it is. Any other is converted at its day's rate."""
    base = base_currency(d_currency)
    openings = w_opening_balances.drop_nulls("account").with_columns(
        kind=pl.lit("opening_balance"), part=pl.lit(0, pl.Int32)
    )
    rows = (
        pl.concat([openings, w_ledger_entries], how="diagonal")
        .sort("date", maintain_order=True)
        .with_columns(pl.coalesce("amount_local", "amount"))
    )

    def converted(amount: str, currency: str) -> pl.Expr:
        rate = with_rate(rows, f_currency_fx_rates, base, currency=currency)["fx_rate"]
        return rounded(wide(amount) * wide(pl.lit(rate)))

    return rows.with_columns(
        amount=pl.coalesce(
            pl.when(main_currency=base).then("amount"),
            pl.when(currency=base).then("amount_local"),
            pl.when(typed_currency=base).then("amount_typed"),
            converted("amount", "main_currency"),
            converted("amount_local", "currency"),
        ),
        base_currency=pl.lit(base),
    )


def income(w_movements: pl.DataFrame) -> pl.DataFrame:
    return w_movements.filter(kind="income")


def expenses(w_movements: pl.DataFrame) -> pl.DataFrame:
    return w_movements.filter(kind="expense")


def adjustments(w_movements: pl.DataFrame) -> pl.DataFrame:
    return w_movements.filter(pl.col("kind").is_in(_ADJUSTMENTS)).with_columns(
        signed("amount"), signed("amount_local"), is_adjustment=pl.col("kind") != "opening_balance"
    )


def transfers(w_movements: pl.DataFrame) -> pl.DataFrame:
    """One row for a pair of legs, and one for a leg that has no partner."""
    sent = _legs(w_movements.filter(kind="transfer_out"), source="account", target="other_account")
    received = _legs(w_movements.filter(kind="transfer_in"), source="other_account", target="account")

    def either(name: str) -> pl.Expr:
        return pl.coalesce(name, f"{name}_received")

    return (
        sent.join(received, on=["ledger", "pair", "turn"], how="full", coalesce=True, suffix="_received")
        .select(
            "amount_local",
            "currency",
            "amount_local_received",
            "currency_received",
            *map(
                either, ("_artifact_id", "_source_row", "entry_id", "date", "from_account", "amount", "note")
            ),
            to_account=pl.coalesce("to_account_received", "to_account"),
            is_paired=pl.col("kind").is_not_null() & pl.col("kind_received").is_not_null(),
            recorded_in=either("account"),
        )
        .sort("date", "_artifact_id", "_source_row")
    )


def _legs(legs: pl.DataFrame, source: str, target: str) -> pl.DataFrame:
    """Legs pair up by the ledger's id for the transfer or, without one, by day, accounts and amount."""
    likeness = pl.concat_str("date", source, target, "amount", separator="\n", ignore_nulls=True)
    has_statement_id = pl.col("transfer_id").str.starts_with(STATEMENT_TRANSFER).fill_null(False)
    is_stated = pl.col("entry_id").is_null() & has_statement_id
    return legs.with_columns(
        ledger=pl.when(is_stated).then(pl.lit("")).otherwise("_artifact_id"),
        from_account=source,
        to_account=target,
        pair=pl.coalesce("transfer_id", likeness),
    ).with_columns(turn=pl.int_range(pl.len()).over("ledger", "pair"))
