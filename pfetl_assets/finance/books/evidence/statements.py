"""Every statement's rows, once each and in order.

No bank gives a dependable id, and a narration may be spelt anew in a later download. Rows are the same if they
agree in account, day, amount and balance, and in their number among the equal rows of their file.
"""

from datetime import date

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide
from pfetl_assets.finance.dates import not_after

_FILE = "_artifact_id"
_MOVES = pl.col("_turn").is_not_null()
_ROUNDING = 1  # a card's total due is rounded to the rupee


def bank_rows(r_bank_statements: pl.DataFrame, r_statements: pl.DataFrame, as_of: date) -> pl.DataFrame:
    """Text for the gate."""
    rows = (
        r_bank_statements.with_columns(account="_account", _reference="reference", position="_turn")
        .with_columns(
            moved=pl.when(_MOVES).then(rounded(wide("amount"))),
            after=pl.when(_MOVES).then(rounded(wide("balance"))),
        )
        .sort(_FILE, "position", "_source_row")
    )
    rows = rows.with_columns(
        file_from=pl.col("_date").min().over(_FILE), file_to=pl.col("_date").max().over(_FILE)
    )
    identity = _identity(_first_letters_on_seams(rows))
    keyed = (
        rows.with_columns(identity=identity)
        .with_columns(
            key=pl.format("{}|{}|{}", "account", "identity", pl.int_range(pl.len()).over(_FILE, "identity")),
            rows_that_day=pl.len().over(_FILE, "_date"),
            in_scope=not_after(pl.col("_date"), as_of) & _MOVES,
        )
        .sort("account", "file_from", "file_to", _FILE, "position")
    )
    # A card's rows may be dated out of turn, so balances that are worked out follow the order of its files.
    day = pl.when(pl.col("after").is_not_null().any().over("account")).then("_date")
    return _with_balances(keyed, r_statements).sort("account", day, "told", maintain_order=True)


def _identity(narration: pl.Expr) -> pl.Expr:
    balance = pl.col("after").cast(pl.String)
    return pl.concat_str("_date", "moved", pl.coalesce(balance, narration), separator="|", ignore_nulls=True)


def _first_letters_on_seams(rows: pl.DataFrame) -> pl.Expr:
    """Where one file ends on the day that the next begins, equal amounts on that day may be different rows."""
    files = rows.select("account", "file_from", "file_to").unique()
    seams = files.join(files, left_on=["account", "file_to"], right_on=["account", "file_from"]).filter(
        pl.col("file_from") < pl.col("file_to"), pl.col("file_to") < pl.col("file_to_right")
    )
    is_seam = pl.struct("account", "_date").is_in(
        seams.select(pl.struct("account", _date="file_to")).to_series().implode()
    )
    return pl.when(is_seam).then(
        pl.col("narration").str.to_lowercase().str.replace_all(r"\W", "").str.head(6)
    )


def _with_balances(rows: pl.DataFrame, r_statements: pl.DataFrame) -> pl.DataFrame:
    """Adds `_balance`: the row's own, or else one worked back from what its file says that it closes at.

    Only the rows that a file is the first to tell count in that, and `told` is the place of that first telling.
    """
    opening, closing = pl.col("opening_balance"), pl.col("closing_balance")
    summed = opening + pl.col("moved").sum().over(_FILE)
    ends_at = (
        pl.when((closing - summed).abs() > _ROUNDING).then(closing).otherwise(pl.coalesce(summed, closing))
    )
    is_new = pl.col("key").is_first_distinct()
    later = pl.when(is_new).then("moved").fill_null(ZERO).cum_sum(reverse=True).over(_FILE) - pl.col("moved")
    reaches_further = pl.col("file_to") >= pl.col("file_to").cum_max().over("account")
    stated = r_statements.select(_FILE, "opening_balance", "closing_balance")
    return (
        rows.join(stated, _FILE, "left", maintain_order="left")
        .with_columns(
            told=pl.int_range(pl.len()),
            _balance=pl.when(is_new, reaches_further, pl.col("after").is_null().all().over(_FILE)).then(
                rounded(ends_at - later)
            ),
        )
        .with_columns(_balance=pl.coalesce("after", pl.col("_balance").first().over("key")))
        .with_columns(
            told=pl.when(pl.col("after").is_null()).then(pl.col("told").first().over("key")).otherwise("told")
        )
    )
