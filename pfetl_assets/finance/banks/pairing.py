"""Finds the two sides of a transfer between the household's own accounts.

Equal amounts a few days apart are not enough: ₹500 paid to a shop and ₹500 from a friend would vanish.
So the narrations must share a reference number, or suggest a transfer and have no category of their own.
"""

import polars as pl

from pfetl_assets.finance.banks.narrations import CARD_BILL, REFUND, says

CARD_PAYMENT = r"payment|pymt|paid|thank you|autopay|neft|imps|upi|bbps|netbanking"
_TRANSFER = r"neft|imps|rtgs|transfer|trf|tfr|tpt|ft|inft"
_DAYS = {"bank": 3, "card": 5}
_LEAST_BY_UPI = 1000
_DAYS_TAKEN = (pl.col("date_in") - pl.col("date")).dt.total_days()


def with_partners(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds the `partner`'s sequence and its account. Each row pairs once, with the nearest in time."""
    sides = _sides(rows)
    candidates = (
        sides.filter(pl.col("amount") < 0, kind="bank")
        .join(sides.filter(pl.col("amount") > 0), "size", suffix="_in")
        .filter(
            pl.col("account") != pl.col("account_in"),
            _DAYS_TAKEN.is_between(-1, pl.col("kind_in").replace_strict(_DAYS)),
        )
        .filter(_is_likely())
        .sort(~_shared("numbers"), _DAYS_TAKEN.abs(), "sequence", "sequence_in")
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


def _sides(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows that could be one side of a transfer, with what their narrations suggest."""
    names_own = pl.col("meaning").eq_missing("transfer") & pl.col("target").is_in(pl.col("account").implode())
    is_bill = pl.col("target").eq_missing(CARD_BILL)
    numbers = pl.col("narration").fill_null("").str.extract_all(r"\d{8,}")
    numbers = numbers.list.filter(pl.element().str.contains("[1-9]"))
    return rows.filter(pl.col("rule").ne_missing("settings") | names_own, ~says(REFUND)).select(
        *("sequence", "account", "kind", "date", "amount"),
        size=pl.col("amount").abs(),
        named=pl.when(names_own).then("target"),
        is_free=pl.col("rule").is_null() | is_bill,
        is_bill=is_bill | ((pl.col("kind") == "card") & says(CARD_PAYMENT)),
        # SBI calls every UPI payment a transfer.
        is_transfer=says("self|own") | (says(_TRANSFER) & ~says("upi")),
        is_upi=says("upi"),
        numbers=numbers,
        references=numbers.list.filter(pl.element().str.len_chars() == 12),  # as UPI and IMPS give both sides
    )


def _shared(name: str) -> pl.Expr:
    return pl.col(name).list.set_intersection(f"{name}_in").list.len() > 0


def _is_likely() -> pl.Expr:
    """Columns that end in `_in` are the receiving side's."""
    is_named = pl.col("named").eq_missing(pl.col("account_in")) | pl.col("named_in").eq_missing(
        pl.col("account")
    )
    lacks_reference = (pl.col("references").list.len() == 0) | (pl.col("references_in").list.len() == 0)
    by_upi = pl.all_horizontal(
        "is_upi", "is_upi_in", lacks_reference, _DAYS_TAKEN == 0, pl.col("size") >= _LEAST_BY_UPI
    )
    by_words = (pl.col("is_transfer") & ~pl.col("is_upi_in")) | (pl.col("is_transfer_in") & ~pl.col("is_upi"))
    to_bank = ~pl.col("is_bill") & (_shared("numbers") | by_upi | by_words)
    to_card = pl.col("is_bill") | pl.col("is_bill_in")
    is_suggested = pl.when(kind_in="card").then(to_card).otherwise(to_bank)
    return is_named | _shared("references") | pl.all_horizontal("is_free", "is_free_in", is_suggested)
