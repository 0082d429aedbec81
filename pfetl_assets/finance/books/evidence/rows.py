"""The rows of ledgers and statements as one list, in the base currency, each event once.

Where a statement is linked to a ledger's account, the bank gives an event's day and the ledger its meaning.
"""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import MONEY, ZERO, rounded, tuples_of, wide
from pfetl_assets.finance.books.evidence.apps import told_once
from pfetl_assets.finance.books.evidence.ledgers import recorded
from pfetl_assets.finance.books.evidence.links import ALONE, LINKED, MATCHED_WITHIN, account_settings
from pfetl_assets.finance.books.matching import pairs
from pfetl_assets.finance.books.model import Account, Row, entry_id
from pfetl_assets.finance.books.narrations import Narration, read_narration
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import PROVENANCE

_KINDS = {"opening_balance": "opening", "balance_raised": "adjustment", "balance_lowered": "adjustment"}
_REFERENCE = re.compile(r"[A-Z]*\d{9,}\w*")  # a shorter number is a cheque's, which only its own bank gives
_ENDS = ("account", "other_account")
_FROM_LEDGER = ("entry_id", "kind", "category", "subcategory", "other_account", "transfer")


def cash_rows(
    w_ledger_entries: pl.DataFrame,
    w_opening_balances: pl.DataFrame,
    w_bank_rows: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_coverage: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    ledger = _ledger_rows(recorded(w_ledger_entries, w_opening_balances))
    statements = _statement_rows(w_bank_rows, w_bank_accounts)
    statements, ledger = _joined(statements, ledger, w_coverage.filter(source="ledger"))
    openings = _openings(statements.filter(use=ALONE), w_coverage, settings)
    rows = pl.concat([openings, ledger, statements], how="diagonal_relaxed").sort("date", maintain_order=True)
    return _with_entries(_converted(told_once(rows), f_currency_fx_rates, base_currency(d_currency)))


def _ledger_rows(entries: pl.DataFrame) -> pl.DataFrame:
    """Two legs of a transfer go by the ledger's id for it or, without one, by day, accounts and amount."""
    is_out = pl.col("kind") == "transfer_out"
    ends = (pl.when(is_out).then(one).otherwise(other) for one, other in (_ENDS, _ENDS[::-1]))
    likeness = pl.concat_str("date", *ends, pl.col("amount").abs(), separator="\n", ignore_nulls=True)
    pair = pl.format("{}|{}", "_artifact_id", pl.coalesce("transfer_id", likeness))
    turn = pl.int_range(pl.len()).over("pair", "kind")
    return entries.with_columns(pair=pair).with_columns(
        pl.col("kind").replace(_KINDS),
        transfer=pl.when(pl.col("kind").str.starts_with("transfer")).then(pl.format("{}|{}", "pair", turn)),
        source=pl.lit("ledger"),
        narration="note",
        place=pl.int_range(pl.len()),
    )


def _statement_rows(rows: pl.DataFrame, accounts: pl.DataFrame) -> pl.DataFrame:
    booked = accounts.select("account", "use", "booked_as").drop_nulls()
    return rows.join(booked, "account", maintain_order="left").select(
        *(*PROVENANCE, "date", "narration", "amount", "use"),
        named="account",
        account="booked_as",
        statement_kind="kind",
        amount_local="amount",
        balance="_balance",
        reference="_reference",
        sequence=pl.int_range(pl.len()),
        source=pl.lit("statement"),
        currency=pl.lit(RUPEE),
        main_currency=pl.lit(RUPEE),
    )


class _Event(NamedTuple):
    number: int
    date: date
    account: str
    amount: Decimal


def _joined(
    statements: pl.DataFrame, ledger: pl.DataFrame, periods: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Gives a linked statement's rows the meaning of their ledger entries, and the ledger without those entries.

    A row that the ledger lacks is `unmatched` if the ledger may have it in another form, as part of a sum or with
    another amount. Booking both would count the spending twice.
    """
    linked = statements.filter(use=LINKED)
    entries = ledger.join(linked, "account", "semi").filter(~pl.col("kind").is_in(["opening", "adjustment"]))
    rows, entered = (
        [
            _Event(*row)
            for row in frame.sort(number).select(number, "date", "account", "amount_local").iter_rows()
        ]
        for frame, number in ((linked, "sequence"), (entries, "place"))
    )
    same = pairs(rows, entered, _likeness, _likeness, (-MATCHED_WITHIN, MATCHED_WITHIN))
    matches = pl.DataFrame(
        [(row.number, entry.number) for row, entry in same.items()],
        {"sequence": pl.Int64, "place": pl.Int64},
        orient="row",
    )
    told = matches.join(ledger, "place").select("sequence", *_FROM_LEDGER, note="narration")
    alike = {"month": pl.col("date").dt.month_start(), "is_in": pl.col("amount") > 0}
    spare = entries.join(matches, "place", "anti").select("account", **alike, may_be_recorded=True).unique()
    spans = periods.group_by("account").agg(
        begins=pl.col("covered_from").min(), ends=pl.col("covered_to").max()
    )
    is_doubtful = pl.col("may_be_recorded") & pl.col("date").is_between("begins", "ends")
    return (
        statements.join(told, "sequence", "left", maintain_order="left")
        .with_columns(**alike)
        .join(spare, ["account", *alike], "left", maintain_order="left")
        .join(spans, "account", "left", maintain_order="left")
        .with_columns(kind=pl.coalesce("kind", pl.when(is_doubtful).then(pl.lit("unmatched"))))
    ), ledger.join(matches, "place", "anti", maintain_order="left").drop("note")


def _likeness(event: _Event) -> list[tuple[str, Decimal]]:
    return [(event.account, event.amount)]


def _openings(statements: pl.DataFrame, periods: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """With no balances, a card owed at least what it was overpaid, and a wallet held what it overspent."""
    stated = {name: account_settings(name, settings).opening_balance for name in set(statements["named"])}
    overpaid = pl.col("amount").cum_sum().max().over("account").clip(lower_bound=ZERO)
    overspent = pl.col("amount").cum_sum().min().over("account").clip(upper_bound=ZERO)
    amount = pl.coalesce(
        pl.col("named").replace_strict(stated, default=None, return_dtype=MONEY),
        pl.when(statement_kind="card").then(-overpaid),
        pl.when(statement_kind="wallet").then(-overspent),
    )
    return (
        statements.filter(pl.col("balance").is_null().all().over("account"))
        .with_columns(amount=amount, amount_local=amount)
        .unique("account", keep="first", maintain_order=True)
        .filter(pl.col("amount") != 0)
        .join(periods.group_by("account").agg(pl.col("covered_from").min()), "account", maintain_order="left")
        .select(
            *(*PROVENANCE, "account", "amount", "amount_local", "source", "currency", "main_currency"),
            date="covered_from",
            kind=pl.lit("opening"),
        )
    )


def _converted(rows: pl.DataFrame, rates: pl.DataFrame, base: str) -> pl.DataFrame:
    """An amount already in the base currency is taken as it is. Any other is converted at its day's rate."""

    def converted(amount: str, currency: str) -> pl.Expr:
        rate = with_rate(rows, rates, base, currency=currency)["fx_rate"]
        return rounded(wide(amount) * wide(pl.lit(rate)))

    return rows.with_columns(
        amount=pl.coalesce(
            pl.when(main_currency=base).then("amount"),
            pl.when(currency=base).then("amount_local"),
            pl.when(typed_currency=base).then("amount_typed"),
            converted("amount", "main_currency"),
            converted("amount_local", "currency"),
        ),
        base_currency=pl.lit(base),
    )


def _with_entries(rows: pl.DataFrame) -> pl.DataFrame:
    """An entry is known by its ledger's id, or by its day and amount, whichever download tells of it."""
    identity = pl.format(
        "{}|{}", "account", pl.coalesce("entry_id", pl.format("{}|{}", "date", "amount_local"))
    )
    numbered = rows.with_columns(identity=identity).select(
        "identity", pl.int_range(pl.len()).over("identity")
    )
    return rows.with_columns(
        entry=pl.Series([entry_id(*row) for row in numbered.iter_rows()], dtype=pl.String)
    )


def rows_of(w_cash_rows: pl.DataFrame, accounts: dict[str, Account]) -> list[Row]:
    """The table as the classifier takes it, with each statement's narration read."""
    columns = (
        *(
            "entry",
            "date",
            "source",
            "account",
            "amount",
            *PROVENANCE,
            "narration",
            "amount_local",
            "currency",
        ),
        *(*_FROM_LEDGER, "sequence", "balance", "note", "reference", "retold"),
    )
    rows = []
    for entry, day, source, name, *fields, note, reference, retold in tuples_of(w_cash_rows.select(columns)):
        row = Row(entry, day, source, accounts[name], *fields)
        row.note = note or retold
        if row.sequence is not None:
            row.says = read_narration(
                row.narration, is_credit=row.amount > 0, is_card=row.account.kind == "card"
            )
            row.says = _with_app(row.says, retold, is_credit=row.amount > 0) if retold else row.says
            row.payee = row.says.payee
            if reference and _REFERENCE.fullmatch(number := reference.upper().lstrip("0")):
                row.says = row.says._replace(references=(*row.says.references, number))
        rows.append(row)
    return rows


def _with_app(says: Narration, retold: str, *, is_credit: bool) -> Narration:
    """Banks cut a payee's name short, and an app does not."""
    app = read_narration(retold, is_credit=is_credit, is_card=False)
    if says.meaning:
        return says._replace(payee=says.payee or app.payee)
    return app._replace(channel=says.channel, payee=app.payee or says.payee, references=says.references)
