"""Income, expenses, transfers and adjustments, as projections of the journal."""

import polars as pl

from pfetl_assets.finance.books.kinds import KINDS

IS_ON_REAL_ACCOUNT = pl.col("account_kind").is_in([name for name, kind in KINDS.items() if kind.role])


def categorised(f_journal: pl.DataFrame, side: str) -> pl.DataFrame:
    """Postings to the categories of one side, each under the account that paid or received it."""
    sign = -1 if side == "income" else 1
    return f_journal.filter(account_kind=side).with_columns(
        pl.col("amount", "amount_local") * sign,
        account="other_account",
        category="top_category",
        note=pl.coalesce("note", "narration"),
    )


def adjustments(f_journal: pl.DataFrame) -> pl.DataFrame:
    return f_journal.filter(IS_ON_REAL_ACCOUNT, pl.col("flow").is_in(["opening", "adjustment"])).with_columns(
        is_adjustment=pl.col("flow") == "adjustment", note=pl.coalesce("note", "narration")
    )


def transfers(f_journal: pl.DataFrame) -> pl.DataFrame:
    """One row for a pair of legs, and one for a ledger's leg that has no partner. Trades are no transfers."""
    legs = f_journal.filter(
        IS_ON_REAL_ACCOUNT, pl.col("account_kind") != "transit", pl.col("source") != "trades"
    ).with_columns(pair=pl.coalesce("transfer", "entry"), note=pl.coalesce("note", "narration"))
    # Transit also stands between a purchase and a payment that comes after it.
    legs = legs.join(
        f_journal.filter(account_kind="transit"), left_on="other_account", right_on="account", how="anti"
    )
    sent, received = (
        legs.filter(flow=flow).with_columns(turn=pl.int_range(pl.len()).over("pair"))
        for flow in ("transfer_out", "transfer_in")
    )

    def either(name: str) -> pl.Expr:
        return pl.coalesce(name, f"{name}_received")

    def own(name: str) -> pl.Expr:
        """A ledger's leg may name no account, and is then booked as an adjustment."""
        return pl.when(~pl.col(name).str.starts_with("Equity: ")).then(name)

    return (
        sent.with_columns(-pl.col("amount", "amount_local"))
        .join(received, on=["pair", "turn"], how="full", coalesce=True, suffix="_received")
        .select(
            *("amount_local", "currency", "amount_local_received", "currency_received"),
            *map(
                either, ("entry", "line", "_artifact_id", "_source_row", "entry_id", "date", "amount", "note")
            ),
            from_account=pl.coalesce("account", own("other_account_received")),
            to_account=pl.coalesce("account_received", own("other_account")),
            is_paired=pl.col("flow").is_not_null() & pl.col("flow_received").is_not_null(),
            recorded_in=either("account"),
        )
        .sort("date", "_artifact_id", "_source_row", "entry", "line")
    )
