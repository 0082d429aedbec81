"""A CAS's transactions as orders, and its balances as holdings."""

from collections.abc import Iterator

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide
from pfetl_assets.sources.cas.rows import PURCHASES, SALES, Entry, entries, history, paired, with_accounts
from pfetl_assets.sources.common import CAS, DATED, DEPOSITORY, PROVENANCE

_TEXT = "account folio isin name side quantity price amount charges to_account to_folio to_isin to_name to_quantity"
_SHAPE = dict.fromkeys([*_TEXT.split(), "_artifact_id"], pl.String()) | {
    "_date": pl.Date(),
    "_source_row": pl.Int64(),
}


def orders(r_cas: pl.DataFrame) -> pl.DataFrame:
    standing = [entry for entry in history(entries(r_cas)) if not entry.undone_on]
    arrivals = paired(standing)
    rows = [
        {name: None if value is None else str(value) for name, value in order.items()}
        | {"account": entry.account, "folio": entry.folio, "isin": entry.isin, "name": entry.scheme}
        | {"_artifact_id": entry.artifact_id, "_source_row": entry.source_row, "_date": entry.date}
        for entry in standing
        for order in _orders(entry, arrivals.get(entry))
    ]
    return pl.DataFrame(rows, _SHAPE).with_columns(
        source=pl.lit(CAS),
        date=pl.col("_date").cast(pl.String),
        status=pl.lit("executed"),
        currency=pl.lit("INR"),
        key=pl.concat_str(*PROVENANCE, "side", separator=" "),
    )


def _orders(entry: Entry, arrival: Entry | None) -> Iterator[dict[str, object]]:
    """A reinvested dividend is paid and spent at once. STT is no cost. Other units come by a balance."""
    traded = {"quantity": abs(entry.units), "price": entry.nav or None, "amount": entry.amount}
    if entry.type == "DIVIDEND_PAYOUT":
        yield {"side": "dividend", "quantity": 1, "amount": entry.amount}
    if entry.type == "DIVIDEND_REINVEST":
        gross = entry.amount and entry.amount + entry.stamp_duty
        yield {"side": "dividend", "quantity": 1, "amount": gross}
    if entry.type == "BONUS":
        traded |= {"price": None, "amount": ZERO}
    if entry.type in PURCHASES and entry.units:
        yield traded | {"side": "buy", "charges": entry.stamp_duty}
    if entry.type in SALES:
        yield traded | {"side": "sell"}
    if arrival and (arrival.holding, arrival.units) != (entry.holding, -entry.units):  # else nothing moved
        yield {"quantity": -entry.units, "to_folio": arrival.folio, **_move(entry, arrival)}
    if entry.type == "GIFT_OUT" and not arrival:
        yield {"side": "gift", "quantity": -entry.units}


def _move(entry: Entry, arrival: Entry) -> dict[str, object]:
    if entry.holding[2] == arrival.holding[2] and entry.units == -arrival.units:
        return {"side": "gift" if entry.type == "GIFT_OUT" else "transfer", "to_account": arrival.account}
    return {
        "side": "merger",
        "to_isin": arrival.isin,
        "to_name": arrival.scheme,
        "to_quantity": arrival.units,
    }


def holdings(r_cas: pl.DataFrame) -> pl.DataFrame:
    """These give instruments and prices. Each folio is its own statement; `w_Folio_Balances` sets the units."""
    is_closing = pl.col("type") == "CLOSING"
    day = pl.when(is_closing).then(pl.coalesce(pl.col("nav_date").str.to_date("%F"), "_date"))
    rows = with_accounts(r_cas).filter(is_closing | ((pl.col("type") == "OPENING") & (wide("balance") != 0)))
    return rows.with_columns(_date=day.otherwise(pl.col("_date") - pl.duration(days=1))).select(
        *(*PROVENANCE, "_date", "folio", "isin"),
        source=pl.lit(CAS),
        market=pl.coalesce("isin", "scheme"),
        account=pl.concat_str("account", "folio", separator="/"),
        date=pl.col("_date").cast(pl.String),
        name="scheme",
        quantity="balance",
        price="nav",
        value=rounded(wide("balance") * wide("nav")).cast(pl.String),
    )


def demat_holdings(r_depository_holdings: pl.DataFrame) -> pl.DataFrame:
    return r_depository_holdings.select(
        *(*DATED, "isin", "name", "quantity", "price", "value"),
        source=pl.lit(DEPOSITORY),
        market=pl.lit("exchange"),
        account="_account",
        date=pl.col("_date").cast(pl.String),
    )
