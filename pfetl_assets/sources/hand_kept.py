"""The files that users keep themselves. One workbook may hold several of them."""

from dataclasses import replace

import polars as pl

from pfetl_assets.sources import reference
from pfetl_assets.sources.document import Document, Source, span
from pfetl_assets.sources.model import Reading, Versioning
from pfetl_assets.sources.redaction import account_name
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout

TEXT, CODE, NUMBER = Cell.TEXT, Cell.CODE, Cell.NUMBER

TRADES = Layout(
    "manual_trades_raw",
    "a hand-kept trades file",
    required={"date": Cell.MOMENT, "isin": CODE, "side": CODE, "quantity": NUMBER, "price": NUMBER},
    optional={"account": CODE, "charges": NUMBER, "currency": CODE, "fx_rate": NUMBER, "time": Cell.TIME}
    | {"name": TEXT, "to_account": CODE, "foreign_tax": NUMBER},
    day="date",
    event=EventColumns(
        subject=("side", "isin"),
        size="quantity",
        figures=("price", "charges", "currency", "fx_rate", "to_account", "foreign_tax"),
        worth=("quantity", "price"),
        account="account",
        time="time",
    ),
)
ACTIONS = Layout(
    "manual_actions_raw",
    "a hand-kept corporate actions file",
    required={"date": Cell.DAY, "isin": CODE, "kind": CODE, "new": NUMBER, "old": NUMBER},
    optional={"to_isin": CODE, "cost_share": Cell.RATE},
    day="date",
    event=EventColumns(
        subject=("kind", "isin"), size="new", figures=("old", "to_isin", "cost_share"), worth=None
    ),
)
_OF_ACTIONS = ("new", "old", "to_isin", "cost_share", "ex-date")
INSTRUMENTS = Layout(
    "manual_instruments_raw",
    "a hand-kept instruments file",
    required={"isin": CODE, "name": TEXT},
    optional={"tax_type": CODE, "ticker": CODE, "currency": CODE, "fmv_2018": NUMBER, "benchmark": CODE}
    | dict.fromkeys(("asset_class", "sector", "industry", "country"), TEXT),
    unless=(*reference.NOT_A_LIST, *_OF_ACTIONS, "face value", "close", "value", "market value", "balance"),
)
PRICES = Layout(
    "manual_prices_raw",
    "a hand-kept prices file",
    required={"date": Cell.DAY, "isin": CODE, "price": NUMBER},
    day="date",
    event=EventColumns(subject=("isin",), size="price", worth=None),
    # Otherwise trades with a misspelt header would pass for prices, and be lost.
    unless=(
        "side",
        "quantity",
        "qty",
        "units",
        "shares",
        "amount",
        "trade type",
        "transaction type",
        "action",
        *_OF_ACTIONS,
    ),
)
BALANCES = Layout(
    "manual_balances_raw",
    "a hand-kept balances file",
    required={"date": Cell.DAY, "account": TEXT, "balance": NUMBER},
    optional={"kind": CODE, "rate": Cell.RATE, "locked_until": Cell.DAY},
    day="date",
    unless=("amount", "debit", "credit", "withdrawal", "deposit", "narration", "isin"),  # a statement's
    event=EventColumns(subject=("account",), size="balance", figures=("kind", "rate", "locked_until")),
)
CORRECTIONS = Layout(
    "manual_corrections_raw",
    "a hand-kept corrections file",
    required={"date": Cell.DAY, "amount": NUMBER},
    optional={"account": TEXT, "contains": TEXT, "nth": NUMBER, "category": TEXT, "transfer_to": TEXT}
    | {"part": NUMBER, "payee": TEXT, "person": TEXT, "note": TEXT, "line_id": TEXT, "replaces": TEXT},
    day="date",
    one_of=("category", "transfer_to", "part", "payee", "person"),
    # Nearly every statement, wallet and ledger has a date and an amount, and many have a category.
    unless=(
        *("dr", "cr", "dr/cr", "cr/dr", "sign", "mode", "status", "memo", "tags", "labels", "cleared"),
        *("fy", "item", "payer", "tds", "side", "qty", "units", "nav", "id", "utr", "accounts", "inr"),
    ),
    unless_within=(
        *("narration", "description", "particulars", "details", "merchant", "transaction", "txn", "type"),
        *("debit", "credit", "withdrawal", "deposit", "balance", "cheque", "chq", "refno", "reference"),
        *("income", "expense", "inflow", "outflow", "subcategory", "currency", "wallet", "payment", "card"),
        *("isin", "symbol", "quantity", "price", "folio", "scheme"),
    ),
)
INCOME = Layout(
    "manual_income_raw",
    "a hand-kept income file",
    required={"fy": CODE, "person": TEXT, "item": CODE, "amount": NUMBER},
    optional={"payer": TEXT, "date": Cell.DAY, "tds": NUMBER},
    aliases={"financial year": "fy"},
    event=EventColumns(subject=("fy", "person", "item", "payer", "date"), size="amount", figures=("tds",)),
)
_KINDS = {"hand_kept_trades": TRADES, "hand_kept_instruments": INSTRUMENTS, "hand_kept_prices": PRICES}
_KINDS |= {"hand_kept_actions": ACTIONS, "hand_kept_balances": BALANCES, "hand_kept_corrections": CORRECTIONS}
_KINDS |= {"hand_kept_income": INCOME} | reference.LAYOUTS


def _trades(frame: pl.DataFrame, account: str | None) -> pl.DataFrame:
    """Moves a time typed beside the date to its own column, and keeps PANs out of accounts' names."""
    is_read = (
        pl.col("date").str.contains(r"^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8}$") & pl.col("_date").is_not_null()
    )
    clock = pl.col("date").str.tail(8)
    frame = frame.with_columns(
        date=pl.when(is_read).then(pl.col("date").str.head(10)).otherwise("date"),
        time=pl.coalesce("time", pl.when(is_read, clock != "00:00:00").then(clock)),
        account=pl.coalesce("account", pl.lit(account, pl.String)),
    )
    names = {name: account_name(name) for name in {*frame["account"], *frame["to_account"]} if name}
    return frame.with_columns(pl.col("account", "to_account").replace(names))


def _finish(document: Document) -> Reading:
    tables = dict(document.tables)
    if TRADES.table in tables:
        tables[TRADES.table] = _trades(tables[TRADES.table], document.options.account)
    kinds = [kind for kind, layout in _KINDS.items() if layout.table in tables]
    kind = kinds[0] if len(kinds) == 1 else "hand_kept_workbook"
    reading = replace(document, tables=tables).as_history(kind, None, Versioning.HAND_KEPT)
    # Corrections and reference data never move the as-of date.
    spans = [
        span(tables[layout.table]["_date"]) for layout in (TRADES, PRICES, BALANCES) if layout.table in tables
    ]
    return replace(reading, latest=max((days[1] for days in spans if days), default=None))


SOURCES = (Source(tuple(_KINDS.values()), _finish, hand_kept=True),)
