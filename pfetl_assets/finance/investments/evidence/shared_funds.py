"""A fund that is in both a CAS and a broker's files counts once, by the CAS.

An account named for a PAN is that PAN's and no other's. Any other is tied to a CAS of the same person only by
evidence: an order or a balance of the same units. The broker's orders outside the CAS's periods still count.
A summary names no PAN and gives no cost, so it alone yields to the broker.
"""

from collections import defaultdict
from datetime import timedelta
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets.finance.investments.instruments.references import with_isin
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings
from pfetl_assets.sources.cas.rows import NO_PAN
from pfetl_assets.sources.common import CAS, HAND_KEPT
from pfetl_assets.sources.platforms import TRACKER_SOURCES

Row = dict[str, Any]
_ALLOTMENT = timedelta(5)
_ROUNDING = Decimal("0.0051")
_SHAPE = {
    **dict.fromkeys(["account", "isin", "cas_account", "folio"], pl.String()),
    **dict.fromkeys(["cas_from", "cas_to"], pl.Date()),
    **dict.fromkeys(["folios", "unmatched_orders"], pl.Int64()),
    "is_summary": pl.Boolean(),
}


def shared_holdings(
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    w_folio_balances: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    funds = w_folio_balances.select("isin").unique()
    orders, stated = (
        _by_holding(rows.join(funds, "isin", "semi"), settings)
        for rows in (
            without_retold(with_isin(w_orders, w_instrument_references), settings),
            with_isin(w_holdings.filter(pl.col("source") != CAS), w_instrument_references),
        )
    )
    is_summary = (pl.col("account") == NO_PAN) & (pl.col("covers_from") > pl.col("covers_to")).all().over(
        "folio", "isin"
    )
    balances = _by_holding(w_folio_balances.filter(~is_summary), settings)
    summaries = w_folio_balances.filter(is_summary).partition_by("folio", "isin", as_dict=True)
    links: list[tuple[object, ...]] = []
    for holding in sorted({*orders, *stated}):
        own = [row for row in orders[holding] if row["source"] != CAS]
        theirs = [*own, *stated[holding]]
        is_hand_kept = all(row["source"] == HAND_KEPT for row in theirs)
        for key, known in sorted(balances.items(), key=lambda item: item[0] != holding):
            if not theirs or key[1] != holding[1] or not _may_be_one(theirs[0], known[0]):
                continue
            repeats = _repeats(own, orders.get(key, []))
            if repeats or (not is_hand_kept and (key == holding or _agrees(own, stated[holding], known))):
                links.append(_link(holding, own, repeats, known))
                break
        for (folio, isin), summary in list(summaries.items()):
            if isin == holding[1] and _agrees(own, stated[holding], summary.to_dicts()):
                links.append((*holding, NO_PAN, folio, *[summary["date"].max()] * 2, 1, 0, True))
                del summaries[folio, isin]
    return pl.DataFrame(links, _SHAPE, orient="row")


def counted_once(orders: pl.DataFrame, shared: pl.DataFrame, balances: pl.DataFrame) -> pl.DataFrame:
    """Drops the orders that a CAS speaks for, and puts the rest in its account. They have resolved ISINs."""
    numbered = orders.with_row_index("_order")
    for link in shared.filter(is_summary=False).iter_rows(named=True):
        is_own = (
            (pl.col("account") == link["account"])
            & (pl.col("isin") == link["isin"])
            & (pl.col("source") != CAS)
        )
        in_cas = {"account": link["cas_account"], "isin": link["isin"]}
        own, known = numbered.filter(is_own).to_dicts(), balances.filter(**in_cas).to_dicts()
        repeats = _repeats(own, numbered.filter(**in_cas).to_dicts())
        dropped = [row["_order"] for at, row in enumerate(own) if at in repeats or _is_covered(row, known)]
        is_later = is_own & (pl.col("date") >= link["cas_from"])
        numbered = numbered.filter(~pl.col("_order").is_in(dropped)).with_columns(
            account=pl.when(is_own).then(pl.lit(link["cas_account"])).otherwise("account"),
            folio=pl.when(is_later).then(pl.lit(link["folio"])).otherwise("folio"),
        )
    return numbered.drop("_order")


def without_retold(orders: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """A tracker repeats orders that were placed elsewhere. Those count once, and its others join that account."""
    is_tracked = pl.col("source").is_in(TRACKER_SOURCES)
    if orders.filter(is_tracked).is_empty():
        return orders
    numbered = orders.with_row_index("_order")
    placed = _by_holding(numbered.filter(~is_tracked, pl.col("source") != CAS), settings)
    dropped: list[int] = []
    moved: dict[int, str] = {}
    for (_, isin), own in _by_holding(numbered.filter(is_tracked), settings).items():
        others = [row for key, rows in placed.items() if key[1] == isin for row in rows]
        repeats = _same_orders(own, others)
        dropped += [own[at]["_order"] for at in repeats]
        moved |= {row["_order"]: repeats[max(repeats)]["account"] for row in own if repeats}
    account = pl.col("_order").replace_strict(moved, default=pl.col("account"), return_dtype=pl.String)
    return numbered.with_columns(account=account).filter(~pl.col("_order").is_in(dropped)).drop("_order")


def _by_holding(rows: pl.DataFrame, settings: Settings) -> defaultdict[tuple[str, str], list[Row]]:
    groups = defaultdict(list)
    owned = rows.with_columns(person=owner(settings)).sort("date", maintain_order=True)
    for row in owned.iter_rows(named=True):
        groups[row["account"], row["isin"]].append(row)
    return groups


def _may_be_one(broker: Row, cas: Row) -> bool:
    if cas["account"] == NO_PAN:
        return True
    if broker["account"].startswith("pan-"):
        return bool(broker["account"] == cas["account"])
    return bool(broker["person"] == cas["person"])


def _is_same_order(order: Row, allotted: Row) -> bool:
    return bool(
        abs(allotted["date"] - order["date"]) <= _ALLOTMENT
        and allotted["side"] == order["side"] != "dividend"
        and abs(allotted["quantity"] - order["quantity"]) <= _ROUNDING
    )


def _repeats(own: list[Row], others: list[Row]) -> dict[int, Row]:
    return _same_orders(own, [row for row in others if row["source"] == CAS])


def _same_orders(own: list[Row], others: list[Row]) -> dict[int, Row]:
    """The other row for each order that has one, by the order's place in `own`."""
    free, found = list(others), {}
    for at, order in enumerate(own):
        for row in free:
            if _is_same_order(order, row):
                found[at] = row
                free.remove(row)
                break
    return found


def _agrees(own: list[Row], stated: list[Row], known: list[Row]) -> bool:
    """Whether the broker shows one of the CAS's folios, or the units of one of its balances."""
    folios = {row["folio"].split("/")[0] for row in known}
    if any((row["folio"] or "").split("/")[0].strip() in folios for row in stated):
        return True
    for balance in (row for row in known if row["quantity"]):
        earlier = [row for row in own if row["date"] <= balance["date"]]
        held = sum(row["quantity"] * {"buy": 1, "sell": -1}.get(row["side"], 0) for row in earlier)
        if abs(held - balance["quantity"]) <= _ROUNDING * len(earlier):
            return True
        if any(row["quantity"] == balance["quantity"] for row in stated):
            return True
    return False


def _is_covered(order: Row, known: list[Row]) -> bool:
    """An order of a CAS's last days may have been allotted after it."""
    periods = {(row["covers_from"], row["covers_to"] - _ALLOTMENT) for row in known}
    return order["source"] != HAND_KEPT and any(first <= order["date"] <= last for first, last in periods)


def _link(
    holding: tuple[str, str], own: list[Row], repeats: dict[int, Row], known: list[Row]
) -> tuple[object, ...]:
    """Later orders join the folio that the broker last used, or else the largest."""
    latest = {row["folio"]: row["quantity"] for row in known}
    folio = repeats[max(repeats)]["folio"] if repeats else max(latest, key=lambda name: latest[name])
    unmatched = sum(at not in repeats and _is_covered(row, known) for at, row in enumerate(own))
    period = min(row["covers_from"] for row in known), max(row["covers_to"] for row in known)
    return (*holding, known[0]["account"], folio, *period, len(latest), unmatched, False)
