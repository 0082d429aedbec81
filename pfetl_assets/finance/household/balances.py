"""Each ledger account's flows and balance, month by month."""

import polars as pl

from pfetl_assets.finance.currency import with_rate
from pfetl_assets.finance.decimals import NO_MONEY, rounded, wide
from pfetl_assets.finance.household.accounts import counts_on
from pfetl_assets.finance.household.movements import signed

_FLOWS = {
    "income": "income",
    "expense": "expense",
    "transfers_in": "transfer_in",
    "transfers_out": "transfer_out",
}


def monthly_balances(
    months: pl.DataFrame, accounts: pl.DataFrame, movements: pl.DataFrame, rates: pl.DataFrame, base: str
) -> pl.DataFrame:
    """An account keeps its balance in its own currency, and is valued at each closing date's rate.

    `revaluation` is the part of the month's change that no entry explains: the move in that rate.
    """
    flows = movements.group_by("account", month=pl.col("date").dt.month_start()).agg(
        **{name: pl.col("amount").filter(kind=kind).sum() for name, kind in _FLOWS.items()},
        adjustments=signed("amount").filter(~pl.col("kind").is_in(list(_FLOWS.values()))).sum(),
        change=signed("amount").sum(),
        change_local=signed("amount_local").sum(),
    )
    shown = accounts.filter((pl.col("status") != "deleted") | pl.col("first_entry_on").is_not_null())
    local, closing = pl.col("closing_balance_local"), pl.col("closing_balance")
    return (
        months.join(shown, how="cross")
        .join(flows, on=["account", "month"], how="left")
        .with_columns(pl.col(*_FLOWS, "adjustments", "change", "change_local").fill_null(NO_MONEY))
        .sort("month", "account")
        .with_columns(
            closing_balance_local=pl.col("change_local").cum_sum().over("account"),
            balance_at_entry_rates=pl.col("change").cum_sum().over("account"),
            is_in_net_worth=counts_on(pl.col("closing_date")),
        )
        .pipe(with_rate, rates, base, on="closing_date")
        .with_columns(
            closing_balance=pl.when(local == 0)
            .then(NO_MONEY)
            .otherwise(rounded(wide(local) * wide("fx_rate")))
        )
        .with_columns(opening_balance=closing.shift(fill_value=NO_MONEY).over("account"))
        .with_columns(revaluation=closing - pl.col("opening_balance") - pl.col("change"))
    )
