"""Finds the two sides of a transfer between the household's own accounts.

Equal amounts a few days apart are not enough: ₹500 paid to a shop and ₹500 from a friend would vanish.
So the narrations must suggest a transfer too, and neither may have a category of its own.
"""

import polars as pl

from pfetl_assets.finance.banks.narrations import CARD_BILL, REFUND, says

CARD_PAYMENT = r"payment|pymt|paid|thank you|autopay|neft|imps|upi|bbps|netbanking"
_TRANSFER = r"neft|imps|rtgs|transfer|trf|tfr|tpt|ft|inft|self|own"
_DAYS = {"bank": 3, "card": 5}
_LEAST_BY_UPI = 1000


def with_partners(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds the `partner`'s sequence and its account. Each row pairs once, with the nearest in time."""
    is_free = pl.col("rule").is_null() | ((pl.col("target") == CARD_BILL) & (pl.col("rule") == "default"))
    sides = rows.filter(is_free, ~says(REFUND)).select(
        *("sequence", "account", "kind", "date", "amount"),
        size=pl.col("amount").abs(),
        is_bill=pl.col("target").eq_missing(CARD_BILL) | ((pl.col("kind") == "card") & says(CARD_PAYMENT)),
        is_transfer=says(_TRANSFER),
        is_upi=says("upi"),
        numbers=pl.col("narration")
        .str.extract_all(r"\d{8,}")
        .list.eval(pl.element().filter(pl.element().str.contains("[1-9]"))),
    )
    days = (pl.col("date_in") - pl.col("date")).dt.total_days()
    shares_a_number = pl.col("numbers").list.set_intersection("numbers_in").list.len() > 0
    by_upi = pl.col("is_upi") & pl.col("is_upi_in") & (days == 0) & (pl.col("size") >= _LEAST_BY_UPI)
    is_likely = (
        pl.when(kind_in="card")
        .then(pl.col("is_bill") | pl.col("is_bill_in"))
        .otherwise(
            ~pl.col("is_bill")
            & (
                shares_a_number
                | by_upi
                | (pl.col("is_transfer") & ~pl.col("is_upi_in"))
                | (pl.col("is_transfer_in") & ~pl.col("is_upi"))
            )
        )
    )
    candidates = (
        sides.filter(pl.col("amount") < 0, kind="bank")
        .join(sides.filter(pl.col("amount") > 0), "size", suffix="_in")
        .filter(
            pl.col("account") != pl.col("account_in"),
            days.is_between(-1, pl.col("kind_in").replace_strict(_DAYS)),
            is_likely,
        )
        .sort(~shares_a_number, days.abs(), "sequence", "sequence_in")
    )
    partners: dict[int, tuple[int, str]] = {}
    for sent, sender, received, receiver in candidates[
        "sequence", "account", "sequence_in", "account_in"
    ].iter_rows():
        if sent not in partners and received not in partners:
            partners |= {sent: (received, receiver), received: (sent, sender)}
    schema = {"sequence": pl.Int64, "partner": pl.Int64, "partner_account": pl.String}
    found = pl.DataFrame([(own, *other) for own, other in partners.items()], schema, orient="row")
    return rows.join(found, "sequence", "left", maintain_order="left")
