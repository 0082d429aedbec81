"""Movements as the journal's rows: two postings each, with a foreign account revalued at each closing date."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import MONEY, NO_MONEY, QUANTITY, ZERO, frame_of, rounded, wide
from pfetl_assets.finance.books.model import CURRENCY, Account, Movement, Reason, Row, entry_id, movement
from pfetl_assets.finance.currency import with_rate

_TEXT = pl.String()
_SCHEMA = {
    "entry": _TEXT,
    "date": pl.Date(),
    "source": _TEXT,
    "_artifact_id": _TEXT,
    "_source_row": pl.Int64(),
    **dict.fromkeys(("narration", "note", "payee", "channel", "person", "entry_id", "row_currency"), _TEXT),
    **dict.fromkeys(("row_amount", "row_local", "amount"), MONEY),
    **dict.fromkeys(
        ("row_account", "account", "account_kind", "other", "other_kind", "top", "subcategory"), _TEXT
    ),
    **dict.fromkeys(("rule", "reason", "question", "counterpart", "transfer", "isin", "row_kind"), _TEXT),
    "is_sent": pl.Boolean(),
    "quantity": QUANTITY,
}
_NOMINAL = ["income", "expense", "opening", "adjustment", "gain", "currency"]


def postings(
    movements: list[Movement],
    currencies: dict[str, str],
    closings: list[date],
    rates: pl.DataFrame,
    base: str,
    r_statements: pl.DataFrame,
) -> pl.DataFrame:
    """`currencies` are those of the accounts that ledgers and statements keep. Any other is in the base currency."""
    foreign = {account: currency for account, currency in currencies.items() if currency != base}
    rows = _both_sides(_frame(movements), foreign, rates, base)
    revalued = _both_sides(_frame(_revaluations(rows, foreign, closings, rates, base)), foreign, rates, base)
    is_passing = (pl.col("account_kind") == "transit") & (
        pl.col("amount").sum().over("entry", "date", "account") == 0
    )
    files = r_statements.select("_artifact_id", file="_file").unique("_artifact_id")
    return (
        pl.concat([rows, revalued])
        .filter(~is_passing)
        .join(files, "_artifact_id", "left", maintain_order="left")
        .sort("date", maintain_order=True)
        .with_columns(
            line=pl.int_range(1, pl.len() + 1).over("entry"),
            imbalance=pl.col("amount").sum().over("entry", "date"),
        )
    )


def _frame(movements: list[Movement]) -> pl.DataFrame:
    rows = [
        (
            *(entry or row.entry, row.date, row.source, row.artifact_id, row.source_row),
            *(row.narration, row.note, row.payee, row.says.channel, row.person, row.entry_id, row.currency),
            *(row.amount, row.amount_local, amount),
            *(row.account.name, account.name, account.kind, *other),
            *(*reason, counterpart, transfer, isin, row.kind),
            *(is_sent, quantity),
        )
        for row, account, other, amount, reason, counterpart, transfer, is_sent, entry, isin, quantity in movements
    ]
    return frame_of(zip(*rows, strict=True), _SCHEMA) if rows else pl.DataFrame(schema=_SCHEMA)


def _both_sides(moved: pl.DataFrame, foreign: dict[str, str], rates: pl.DataFrame, base: str) -> pl.DataFrame:
    amount, is_own = pl.col("amount"), pl.col("account") == pl.col("row_account")
    share = rounded(
        wide("row_local") * wide("amount") / wide(pl.when(pl.col("row_amount") != 0).then("row_amount"))
    )
    local = pl.when(is_own).then(pl.when(amount == pl.col("row_amount")).then("row_local").otherwise(share))
    moved = moved.with_row_index("number").with_columns(
        amount_local=local, currency=pl.when(local.is_not_null()).then("row_currency")
    )
    is_nominal = pl.col("other_kind").is_in(_NOMINAL)
    is_lone_leg = pl.col("row_kind").str.starts_with("transfer") & (pl.col("other_kind") == "adjustment")
    is_sent = pl.coalesce(
        "is_sent", pl.when(is_lone_leg).then(pl.col("row_kind") == "transfer_out"), amount < 0
    )
    is_transfer = ~is_nominal | (is_lone_leg & is_own & (pl.col("rule") == "ledger")).fill_null(False)

    def flow(is_out: pl.Expr) -> pl.Expr:
        direction = pl.when(is_out).then(pl.lit("transfer_out")).otherwise(pl.lit("transfer_in"))
        return pl.when(is_transfer).then(direction).otherwise("other_kind")

    near = moved.with_columns(
        flow=flow(is_sent),
        other_account=pl.when(is_transfer).then(pl.coalesce("counterpart", "other")).otherwise("other"),
        top=None,
        subcategory=None,
    )
    far = moved.with_columns(
        account="other",
        account_kind="other_kind",
        other_account="account",
        amount=-amount,
        amount_local=pl.when(is_nominal).then(-pl.col("amount_local")),
        currency=pl.when(is_nominal).then("currency"),
        flow=flow(~is_sent),
        question=None,
        quantity=None,
    )
    path = (
        pl.when(pl.col("top") == pl.col("subcategory"))
        .then("top")
        .otherwise(pl.format("{} / {}", "top", "subcategory"))
    )
    return (
        pl.concat([near, far], how="diagonal_relaxed")
        .sort("number", maintain_order=True)
        .pipe(_in_account_currency, foreign, rates, base)
        .with_columns(
            category=path, top_category="top", loan=pl.when(is_nominal, ~is_transfer).then("counterpart")
        )
        .drop("^row_.*$", "other", "other_kind", "top", "number", "counterpart", "is_sent")
    )


def _in_account_currency(
    rows: pl.DataFrame, foreign: dict[str, str], rates: pl.DataFrame, base: str
) -> pl.DataFrame:
    """Where the evidence gives no amount in the account's currency, it is converted at the day's rate."""
    currency = pl.coalesce(
        "currency", pl.col("account").replace_strict(foreign, default=base, return_dtype=pl.String)
    )
    rows = rows.with_columns(currency=currency)
    rate = with_rate(rows, rates, base)["fx_rate"] if foreign else 1
    return rows.with_columns(
        amount_local=pl.coalesce("amount_local", rounded(wide("amount") / wide(pl.lit(rate))))
    )


def _revaluations(
    rows: pl.DataFrame, foreign: dict[str, str], closings: list[date], rates: pl.DataFrame, base: str
) -> list[Movement]:
    """A foreign account keeps its balance in its own currency, and is worth that at each closing date's rate."""
    totals = (
        rows.filter(pl.col("account").is_in(list(foreign)))
        .sort("date", maintain_order=True)
        .select(
            "date",
            "account",
            "account_kind",
            "currency",
            pl.col("amount", "amount_local").cum_sum().over("account"),
        )
    )
    worth = (
        pl.when(pl.col("amount_local") == 0)
        .then(NO_MONEY)
        .otherwise(rounded(wide("amount_local") * wide("fx_rate")))
    )
    change = pl.col("gained") - pl.col("gained").shift(fill_value=ZERO).over("account")
    changes = (
        pl.DataFrame({"date": closings}, {"date": pl.Date})
        .join(totals.select("account").unique(), how="cross")
        .sort("date", "account")
        .join_asof(totals, on="date", by="account", check_sortedness=False)
        .pipe(with_rate, rates, base)
        .with_columns(gained=worth - pl.col("amount"))
        .drop_nulls("gained")
        .with_columns(change=change)
        .filter(pl.col("change") != 0)
    )
    found = []
    for day, name, kind, currency, rate, amount in changes[
        "date", "account", "account_kind", "currency", "fx_rate", "change"
    ].iter_rows():
        row = Row(
            entry_id(name, day, "rate"),
            day,
            "rates",
            Account(name, kind),
            amount,
            None,
            None,
            None,
            ZERO,
            currency,
        )
        found.append(movement(row, CURRENCY, Reason("rate", f"One {currency} was worth {rate} that day.")))
    return found
