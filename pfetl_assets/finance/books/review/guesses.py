"""The doubts that the classifier left on postings, gathered into one question for each payee or account."""

from collections.abc import Iterator
from decimal import Decimal

import polars as pl

from pfetl_assets.finance.books.corrections import CORRECTABLE
from pfetl_assets.finance.books.review.items import Item
from pfetl_assets.finance.books.review.questions import QUESTIONS, Group


def with_finders(postings: pl.DataFrame, w_cash_rows: pl.DataFrame) -> pl.DataFrame:
    """Adds what a correction needs to find each posting's row: its `whole` amount, and its place among its like."""
    like = ("date", "account", "amount_local")
    rows = w_cash_rows.filter(pl.col("kind").is_in(CORRECTABLE).fill_null(True)).select(
        "entry", whole="amount_local", nth=pl.int_range(1, pl.len() + 1).over(like), alike=pl.len().over(like)
    )
    return postings.join(rows, "entry", "left", maintain_order="left")


def grouped(postings: pl.DataFrame, by: tuple[str, ...]) -> pl.DataFrame:
    """The largest posting of each group, with its totals; the largest group first."""
    size = pl.col("amount").abs()
    return (
        postings.sort(size, descending=True, maintain_order=True)
        .group_by(*by, maintain_order=True)
        .agg(
            pl.all().first(),
            total=size.sum(),
            entries=pl.col("entry").n_unique(),
            first=pl.col("date").min(),
            last=pl.col("date").max(),
            eve=pl.col("date").min() - pl.duration(days=1),  # a stated balance is that of a day's end
        )
        .sort("total", descending=True, maintain_order=True)
    )


def guesses(f_journal: pl.DataFrame, w_cash_rows: pl.DataFrame) -> Iterator[Item]:
    doubts = with_finders(f_journal.drop_nulls("question"), w_cash_rows)
    # A deposit older than the statements raises both questions, of which the one about its interest says more.
    older = doubts.filter(question="deposit_interest")["other_account"].implode()
    doubts = doubts.filter(~((pl.col("question") == "owned_before") & pl.col("account").is_in(older)))
    told = f_journal.filter(rule="correction", account_kind="income")["entry"].implode()
    doubts = doubts.filter(~((pl.col("question") == "deposit_interest") & pl.col("entry").is_in(told)))
    for (name,), own in doubts.group_by("question", maintain_order=True):
        question = QUESTIONS[str(name)]
        groups = grouped(own, question.by)
        is_small = pl.col("total") < question.least
        yield from (_item(str(name), group) for group in groups.filter(~is_small).iter_rows(named=True))
        if "payee" in question.by:
            yield from _the_rest(str(name), groups.filter(is_small))


def _item(name: str, group: Group) -> Item:
    question = QUESTIONS[name]
    group["who"] = group["payee"] or (
        "unnamed payees" if group["entries"] > 1 else group["narration"] or "nobody named"
    )
    lines = question.lines(group) if question.lines else None
    place = "pfetl.toml" if lines and lines.startswith("[") else "a corrections file"
    return Item(
        name,
        group["total"],
        question.what.format(**group),
        question.why.format(**group),
        question.remedy.format(**group) or f"To say what it is, add this to {place}.",
        lines,
        *(group[column] for column in ("account", "date", "entries", "entry", "_artifact_id", "_source_row")),
    )


def _the_rest(name: str, groups: pl.DataFrame) -> Iterator[Item]:
    """Payees that are each too small to ask about, if together they are not."""
    question, total = QUESTIONS[name], Decimal(groups["total"].sum())
    if groups.height and total >= question.least:
        yield Item(
            name,
            total,
            question.what.format(who=f"{groups.height} smaller payees"),
            question.why,
            "This lists them, for rules or corrections.",
            f"pfetl sql \"SELECT payee, sum(amount) FROM f_Journal WHERE question = '{name}' GROUP BY 1 ORDER BY 2\"",
            entries=int(groups["entries"].sum()),
        )
