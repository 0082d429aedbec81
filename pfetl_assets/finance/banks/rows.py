"""Every statement's rows, once each and in order.

No bank gives a dependable id. Rows are the same if they agree in account, day, amount and balance, and in
their number among the equal rows of their file.
"""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import not_after
from pfetl_assets.finance.decimals import ZERO, rounded, wide
from pfetl_assets.sources.common import PROVENANCE

_FILE = "_artifact_id"


def bank_rows(r_bank_statements: pl.DataFrame, as_of: date) -> pl.DataFrame:
    """Text for the gate. A cell that is no number is passed on as the amount, to be refused."""
    unreadable = (pl.when(wide(name).is_null()).then(name) for name in ("debit", "credit"))
    net = (wide("credit").fill_null(ZERO) - wide("debit").fill_null(ZERO)).cast(pl.String)
    has_side = pl.any_horizontal(pl.col("debit", "credit").is_not_null())
    rows = r_bank_statements.with_columns(
        amount=pl.coalesce("amount", *unreadable, pl.when(has_side).then(net)), account="_account"
    )
    rows = _oldest_first(rows.with_columns(moved=rounded(wide("amount")), after=rounded(wide("balance"))))
    identity = pl.concat_str(
        "_date",
        "moved",
        pl.coalesce(pl.col("after").cast(pl.String), "narration"),
        separator="|",
        ignore_nulls=True,
    )
    return (
        _with_numbers(rows.with_columns(identity=identity))
        .with_columns(
            key=pl.format("{}|{}|{}", "account", "identity", pl.int_range(pl.len()).over(_FILE, "identity")),
            rows_that_day=pl.len().over(_FILE, "_date"),
            file_from=pl.col("_date").min().over(_FILE),  # a day may be split between two files
            file_to=pl.col("_date").max().over(_FILE),
            in_scope=not_after(pl.col("_date"), as_of),
        )
        .sort("account", "_date", "file_from", "file_to", _FILE, "position")
    )


def _oldest_first(rows: pl.DataFrame) -> pl.DataFrame:
    """Some banks list the newest first. If all rows are of one day, the balances tell."""
    step, moved = pl.col("after").diff(), pl.col("moved")
    backwards = (step == -moved.shift()).sum() > (step == moved).sum()
    first, last = pl.col("_date").drop_nulls().first(), pl.col("_date").drop_nulls().last()
    is_reversed = ((first > last) | ((first == last) & backwards)).fill_null(False).over(_FILE)
    position = pl.col("_source_row") * pl.when(is_reversed).then(-1).otherwise(1)
    return rows.sort(PROVENANCE).with_columns(position=position).sort(_FILE, "position")


def _with_numbers(rows: pl.DataFrame) -> pl.DataFrame:
    """A file that gives no account number takes that of the one account it shares a row or a balance with."""
    is_bare = pl.col("account") == pl.col("bank")
    position = pl.col("position")
    closing = pl.when(position == position.max().over(_FILE)).then("after")
    opening = pl.when(position == position.min().over(_FILE)).then(rounded(wide("after") - wide("moved")))
    links = pl.concat(
        rows.select(_FILE, "account", "bank", link=link.cast(pl.String))
        for link in (pl.col("identity"), closing, opening)
    ).filter(pl.col("link") != "0.00")
    found = (
        links.filter(is_bare)
        .join(links.filter(~is_bare).select("bank", "link", numbered="account"), ["bank", "link"])
        .group_by(_FILE)
        .agg(numbered=pl.when(pl.col("numbered").n_unique() == 1).then(pl.col("numbered").first()))
    )
    if found.drop_nulls().is_empty():
        return rows
    named = rows.join(found, _FILE, "left", maintain_order="left")
    # The files just named may adjoin others.
    return _with_numbers(named.with_columns(account=pl.coalesce("numbered", "account")).drop("numbered"))


def with_gaps(w_bank_rows: pl.DataFrame, r_statements: pl.DataFrame) -> pl.DataFrame:
    """Adds what is missing before each row: the change in balance that no row explains."""
    periods = r_statements.select(_FILE, "period_start", "period_end")
    total = pl.col("amount").cum_sum().over("account")
    offset = pl.col("balance") - total  # constant while nothing is missing
    return (
        w_bank_rows.join(periods, _FILE, "left", maintain_order="left")
        .with_columns(offset=offset, sequence=pl.int_range(pl.len()))
        .with_columns(
            gap=(pl.col("offset") - pl.col("offset").forward_fill().shift()).over("account").fill_null(ZERO),
            previous_date=pl.col("date").shift().over("account"),
            opening=pl.col("offset").drop_nulls().first().over("account"),
        )
    )
