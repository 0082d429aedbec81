"""Money that left an account, as the household would list it: one row for each entry, with whom it went to."""

import polars as pl

from pfetl_assets.decimals import MONEY
from pfetl_assets.finance.books.marts.monthly_flows import INSTALMENT_WORDS

_RETURNED_WITHIN = "30d"
_SAVING = ["broker", "holdings", "investment", "deposit", "ppf", "epf", "nps", "sukanya"]
_KIND_WORDS = {
    "instalment": INSTALMENT_WORDS,
    "premium": r"(?i)insurance|premium",
    "subscription": r"(?i)subscription|membership|fitness|gym|entertainment",
    "bill": r"(?i)rent|utilit|electric|phone|internet|maintenance|domestic|education|school|tuition|bills?\b",
}
_NO_PAYEE = (
    r"(?i)^(cash|taxes|credit card|wallets|reimbursed)\b"  # these categories only move or withhold money
)


def payments(f_journal: pl.DataFrame, d_account: pl.DataFrame) -> pl.DataFrame:
    """An instalment's interest and principal are one payment. Moves between current accounts are none."""
    others = d_account.select(other_account="account", other_kind="kind")
    paying = d_account.filter(pl.col("kind").is_in(["bank", "cash", "wallet", "app", "card"]))
    category = pl.when(other_kind="expense").then(pl.col("other_account").str.strip_prefix("Expense: "))
    worded = (pl.when(category.str.contains(words)).then(pl.lit(kind)) for kind, words in _KIND_WORDS.items())
    kind = pl.coalesce(
        pl.when(other_kind="loan").then(pl.lit("instalment")),
        pl.when(pl.col("other_kind").is_in(_SAVING)).then(pl.lit("investment")),
        *worded,
        pl.when(~category.str.contains(_NO_PAYEE)).then(pl.lit("other")),
    )
    loan = pl.coalesce("loan", pl.when(other_kind="loan").then("other_account"))
    return (
        f_journal.filter(pl.col("source").is_in(["statement", "ledger"]), pl.col("amount") < 0)
        .join(paying, "account", "semi", maintain_order="left")
        .join(others, "other_account", maintain_order="left")
        .with_columns(kind=kind, category=category, loan=loan, named=pl.coalesce("payee", "narration"))
        .drop_nulls("kind")
        .group_by("entry", "date", "account", maintain_order=True)
        .agg(
            pl.col("kind", "named", "source", "other_account", "_artifact_id", "_source_row").first(),
            pl.col("category", "loan").drop_nulls().first(),
            amount=-pl.col("amount").sum().cast(MONEY),
            target=pl.coalesce("category", "other_account").first(),
        )
        .pipe(_not_returned, f_journal)
        .with_columns(
            payee=pl.coalesce(
                "loan", pl.when(kind="investment", source="statement").then("target"), "named", "target"
            )
        )
    )


def _not_returned(paid: pl.DataFrame, journal: pl.DataFrame) -> pl.DataFrame:
    """A refund or a bounce is booked to where its payment went, and undoes the last such payment."""
    alike = ["account", "other_account", "amount"]
    credits = journal.filter(pl.col("amount") > 0).select("date", *alike).sort("date")
    debits = paid.select("date", "entry", *alike).sort("date", maintain_order=True)
    undone = credits.join_asof(
        debits, on="date", by=alike, tolerance=_RETURNED_WITHIN, check_sortedness=False
    )
    return paid.join(undone, ["entry", "account"], "anti", maintain_order="left")
