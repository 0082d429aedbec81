"""The units that a CAS says each folio held, on the days when its orders may not explain them."""

from collections import defaultdict
from datetime import date, timedelta

import polars as pl

from pfetl_assets.decimals import MONEY, QUANTITY, ZERO, to_paisa
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.finance.investments.instruments.references import with_isin
from pfetl_assets.sources.cas import rows as cas_rows
from pfetl_assets.sources.cas.rows import Entry

_SHAPE = {
    **dict.fromkeys(["account", "folio", "isin", "name", "kind", "_artifact_id"], pl.String()),
    **dict.fromkeys(["date", "covers_from", "covers_to"], pl.Date()),
    "quantity": QUANTITY,
    "value": MONEY,
    "_source_row": pl.Int64(),
}


def folio_balances(
    r_cas: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    entries = cas_rows.entries(r_cas)
    history = cas_rows.history(entries)
    pairs = cas_rows.paired(history)
    explained = {*pairs, *pairs.values()}
    unexplained = {
        (entry.holding, entry.date) for entry in history if entry not in explained and _is_bare(entry)
    }
    undone = [entry for entry in history if entry.undone_on and entry.type != "REVERSAL"]
    schemes = defaultdict(list)
    for entry in entries:
        schemes[entry.artifact_id, entry.holding].append(entry)
    spoken_for = defaultdict[object, list[tuple[date, date]]](list)
    rows = []
    for (_, holding), scheme in schemes.items():
        # A CAS lacks its last days' unprocessed orders, so the one that ends latest speaks for a day.
        days = {_day(entry): entry for entry in scheme}
        first, last = min(days), max(days)
        nav = next((entry.nav for entry in scheme if entry.nav), ZERO)
        for day, entry in days.items():
            is_wanted = entry.type in cas_rows.BALANCES or (holding, day) in unexplained
            if is_wanted and not any(start <= day <= end for start, end in spoken_for[holding]):
                failed = (
                    e.units for e in undone if e.holding == holding and e.date <= day < (e.undone_on or day)
                )
                units = entry.balance - sum(failed, ZERO)
                kind = entry.type.lower() if entry.type in cas_rows.BALANCES else "movement"
                named = (entry.account, entry.folio, entry.isin, entry.scheme, kind, entry.artifact_id)
                value = to_paisa(units * (entry.nav or nav))
                rows.append((*named, day, first + timedelta(1), last, units, value, entry.source_row))
        if first < last:
            spoken_for[holding].append((first, last))
    balances = (
        with_isin(
            pl.DataFrame(rows, _SHAPE, orient="row").filter(pl.col("date") <= as_of), w_instrument_references
        )
        .drop_nulls("isin")  # w_Instrument_References reports those
        .unique(["date", "account", "folio", "isin"], keep="first", maintain_order=True)
        .with_columns(currency=pl.lit(RUPEE))
        .sort("date", "account", "isin", "folio")
    )
    return with_rate(balances, f_currency_fx_rates, base_currency(d_currency))


def _day(entry: Entry) -> date:
    """Every balance is of a day's end."""
    return entry.date - timedelta(entry.type == "OPENING")


def _is_bare(entry: Entry) -> bool:
    """Units that came or went with no order to say at what cost."""
    is_order = entry.type in (*cas_rows.PURCHASES, *cas_rows.SALES, "GIFT_OUT")
    return bool(entry.units) and not is_order and not entry.undone_on
