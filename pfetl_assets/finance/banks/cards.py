"""A card's last statement is paid after it ends, so only the bank's statement shows that payment.

Counting it as spending would count the card's purchases twice.
"""

import polars as pl

from pfetl_assets.finance.banks.narrations import CARD_BILL, REFUND, says
from pfetl_assets.finance.banks.pairing import CARD_PAYMENT

_PAID_WITHIN_DAYS = 45
_ROUNDING = 1  # bills are rounded to the rupee
_PART = 4


def with_last_payments(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds the card's side of a bill that equals what the card last owed, and pairs the two."""
    bills = rows.filter(pl.col("partner").is_null(), pl.col("amount") < 0, kind="bank", target=CARD_BILL)
    days = (pl.col("date") - pl.col("ends")).dt.total_days()
    paid = (
        bills.join(_dues(rows.filter(kind="card")), how="cross", maintain_order="left_right")
        .filter(days.is_between(0, _PAID_WITHIN_DAYS), (pl.col("amount") - pl.col("due")).abs() <= _ROUNDING)
        .unique("card", keep="first", maintain_order=True)
        .unique("sequence", keep="first", maintain_order=True)
    )
    mirror = -1 - pl.col("sequence")  # no other row has it
    sent = paid.with_columns(partner=mirror, partner_account="card")
    received = paid.with_columns(
        account="card",
        kind=pl.lit("card"),
        amount=-pl.col("amount"),
        sequence=mirror,
        partner="sequence",
        partner_account="account",
        part=pl.lit(_PART),
    )
    others = rows.join(paid, "sequence", "anti")
    return pl.concat([others, sent, received], how="diagonal_relaxed").sort("date", "part", "sequence")


def _dues(cards: pl.DataFrame) -> pl.DataFrame:
    """What each card may be owed, as a negative amount: its balance, or all or its last file's net spending."""
    amount = pl.col("amount")
    is_payment = (amount > 0) & (pl.col("partner").is_not_null() | (says(CARD_PAYMENT) & ~says(REFUND)))
    is_last = pl.col("_artifact_id") == pl.col("_artifact_id").last()
    return (
        cards.group_by(card="account", maintain_order=True)
        .agg(
            ends=pl.col("date").max(),
            balance=pl.col("balance").last(),
            net=amount.sum(),
            spent=amount.filter(is_last & ~is_payment).sum(),
        )
        .unpivot(index=["card", "ends"], value_name="due")
        .select("card", "ends", "due")
    )
