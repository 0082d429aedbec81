"""NSE's announcements about the user's shares, each once, read from their PURPOSE cell."""

import re
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.decimals import QUANTITY, ratio
from pfetl_assets.finance.investments.actions.model import BONUS, DEMERGER, MERGER, SAME_EVENT_DAYS, SPLIT
from pfetl_assets.finance.investments.instruments.listings import SHARE_SERIES, listings, with_share
from pfetl_assets.finance.investments.instruments.references import with_isin
from pfetl_assets.sources.common import PROVENANCE, code

_EVENTS = pl.Schema({"purpose": pl.String(), "kind": pl.String(), "new": QUANTITY, "old": QUANTITY})
_ALLOTTED_WITHIN_DAYS = 60  # another company's shares arrive weeks after the ex-date
_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,6})?)(?![0-9]|[.,][0-9])"
_BONUS_RATIO = re.compile(rf"bonus(?: issue| shares?)?[ -]*{_NUMBER} ?: ?{_NUMBER}")
_FACE_VALUES = re.compile(rf"\br[se]\.? ?{_NUMBER}(?: per share| each)? to (?:r[se]\.? ?)?{_NUMBER}")
_SPLIT = re.compile(r"spli?t|sub[ -]?division|consolidat")
_NOT_SHARES = re.compile(r"ncrps|\bncd|[cr]ps\b|debenture|\bpref|warrant")
_WITHOUT_TERMS = {  # each with the kind of line that usually describes it
    r"de[ -]?merger|spin[ -]?off": DEMERGER,
    r"amalgamat|merger": MERGER,
    r"ar+angement": DEMERGER,
    r"reduction": SPLIT,
}


def announced_actions(
    r_nse_actions: pl.DataFrame,
    w_action_lines: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """A row names the ISIN that the user's files showed last before the ex-date, else the share's first."""
    listed = with_share(
        listings(d_investment_master if r_nse_actions.height else d_investment_master.clear())
    )
    rows = (
        r_nse_actions.filter(code("series").is_in(SHARE_SERIES).fill_null(True))
        .select(*PROVENANCE, "purpose", "ex_date", code("symbol"), day="_date")
        .drop_nulls("ex_date")
        .join(listed.group_by("symbol", "share").agg(pl.col("isin").min()), "symbol")
    )
    read = [(text, *event) for text in rows["purpose"].drop_nulls().unique() for event in events(text)]
    found = _once(rows.join(pl.DataFrame(read, schema=_EVENTS, orient="row"), "purpose"))
    seen = with_share(first_seen(w_orders, w_holdings, w_instrument_references))
    held = (
        found.join(seen, "share", suffix="_held")
        .filter(pl.col("first_seen") < pl.col("day"))
        .group_by("event")
        .agg(pl.col("isin_held").sort_by("first_seen", "isin_held").last())
    )
    return found.join(held, "event", "left", maintain_order="left").with_columns(
        date="ex_date",
        isin=pl.coalesce("isin_held", "isin"),
        needs_a_line=pl.col("new").is_null()
        & pl.col("isin_held").is_not_null()
        & (pl.col("day") <= as_of)
        & ~pl.col("event").is_in(_answered(found, w_action_lines).implode()),
        blanks=pl.col("kind").replace_strict(
            {DEMERGER: "<to_isin>,<cost_share>", MERGER: "<to_isin>,"}, default=","
        ),
    )


def first_seen(orders: pl.DataFrame, holdings: pl.DataFrame, references: pl.DataFrame) -> pl.DataFrame:
    """The first day on which an order or a statement shows each ISIN."""
    mentions = pl.concat(with_isin(rows, references).select("isin", "date") for rows in (orders, holdings))
    return mentions.drop_nulls().group_by("isin").agg(first_seen=pl.col("date").min())


def _once(rows: pl.DataFrame) -> pl.DataFrame:
    """A revised date replaces the earlier one. Rows that differ in their terms settle nothing."""
    is_another = (pl.col("day").diff().dt.total_days() > SAME_EVENT_DAYS).fill_null(True)
    terms = ratio(pl.col("new"), pl.col("old")).round(9)
    agree = terms.drop_nulls().n_unique().over("event") == 1
    return (
        rows.sort("share", "kind", "day", "new", *PROVENANCE)
        .with_columns(event=is_another.over("share", "kind").cum_sum())
        .with_columns(pl.when(agree).then(pl.col(name)) for name in ("new", "old"))
        .unique("event", keep="last", maintain_order=True)
    )


def _answered(found: pl.DataFrame, lines: pl.DataFrame) -> pl.Series:
    """The events that have a hand-kept line near them."""
    is_reorganisation = pl.col("kind_line").is_in([MERGER, DEMERGER])
    within = pl.when(is_reorganisation).then(_ALLOTTED_WITHIN_DAYS).otherwise(SAME_EVENT_DAYS)
    pairs = found.join(with_share(lines), "share", suffix="_line")
    return pairs.filter((pl.col("date") - pl.col("day")).dt.total_days().abs() <= within)["event"]


class Event(NamedTuple):
    kind: str
    new: Decimal | None = None  # None where the wording gives no terms
    old: Decimal | None = None


def events(purpose: str) -> list[Event]:
    """Dividends, rights, buybacks and bonuses of other securities leave a holding as it is, and give none."""
    text = " ".join(purpose.lower().replace("/-", " ").split())
    parts = re.split(r"[/+]| (?:and|&) (?=bonus|face|fv)", text)
    return list(dict.fromkeys(event for part in parts for event in _events(part)))


def _events(part: str) -> list[Event]:
    found = []
    if "bonus" in part:
        if _NOT_SHARES.search(part):
            return []
        found.append(_with_terms(BONUS, _BONUS_RATIO.search(part)))
    if named := _SPLIT.search(part):
        found.append(_with_terms(SPLIT, _FACE_VALUES.search(part, named.end())))
    return found + [Event(kind) for words, kind in _WITHOUT_TERMS.items() if re.search(words, part)][:1]


def _with_terms(kind: str, terms: re.Match[str] | None) -> Event:
    """A face value that goes from 10 to 2 makes 10 shares of every 2."""
    numbers = [Decimal(number) for number in terms.groups()] if terms else []
    return Event(kind, *numbers) if all(numbers) else Event(kind)
