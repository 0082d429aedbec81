"""The opening section: the main figures, and what needs attention."""

from datetime import date

from pfetl_assets.report.blocks import (
    Block,
    Note,
    Notices,
    Row,
    Section,
    Tiles,
    day,
    label,
    percent,
)
from pfetl_assets.report.published import LATEST, WARNINGS, Published
from pfetl_assets.warehouse.changes import DUE_AFTER_DAYS

_SHOWN = 5


def opening(data: Published) -> Section:
    months, money = data.rows(f"FROM Core_Monthly_Fact WHERE {LATEST}"), data.money
    tiles = [
        (
            "Net worth",
            money.short(row["net_worth_market"]),
            f"{money(row['net_worth_market']).text} at market value",
        )
        for row in months
    ]
    tiles += [
        ("Liquid assets", money.short(row["liquid_assets"]), f"Debts are {money.short(row['liabilities'])}")
        for row in months
    ]
    tiles += [
        ("Portfolio", money.short(row["market_value"]), f"XIRR {percent(row['xirr']).text}")
        for row in data.rows(f"FROM Investment_By_Portfolio WHERE {LATEST}")
    ]
    tiles += [
        ("Independence", percent(row["coverage"]).text, f"of a target of {money.short(row['target'])}")
        for row in data.rows(f"FROM Wealth_FIRE_Analytics WHERE {LATEST} AND coverage IS NOT NULL")
    ]
    if not tiles:
        empty = Note(
            "Nothing is here yet. Put your exports in the inbox, and run pfetl again.", is_empty_state=True
        )
        return Section("overview", "Overview", [empty, *_attention(data)])
    notices = _attention(data) or [Note("Nothing needs attention.")]
    return Section("overview", "Overview", [Tiles(tiles), *notices])


def _attention(data: Published) -> list[Block]:
    # The as-of date follows the evidence, so by that alone the newest source would never fall due.
    sql = "FROM m_Source_Freshness WHERE is_due OR ? - latest > ? ORDER BY latest"
    stale = [_due(row) for row in data.rows(sql, date.today(), DUE_AFTER_DAYS)]
    changes = [
        _change(row, data)
        for row in data.rows("FROM m_Changes ORDER BY person IS NULL, period DESC, measure")
    ]
    warnings = [row["message"] for row in data.rows(WARNINGS)]
    doubts = [_doubt(row, data) for row in data.rows("FROM Review_Queue ORDER BY rank")]
    lists = (
        ("To review: pfetl review says what would settle each", doubts),
        ("Download next", stale),
        ("Past figures that the last run changed", changes),
        ("Warnings", warnings),
    )
    return [Notices(title, _first(items)) for title, items in lists if items]


def _doubt(item: Row, data: Published) -> str:
    amount = "" if item["amount"] is None else f": {data.money(item['amount']).text}"
    return f"{item['what']}{amount}. {item['why']}"


def _due(source: Row) -> str:
    account = f" for {source['account']}" if source["account"] else ""
    return f"{label(source['kind']).text}{account}: the last ends on {day(source['latest']).text}."


def _change(row: Row, data: Published) -> str:
    subject = f"{row['person']}, {row['period']}" if row["person"] else row["period"]
    before, after = (data.money(row[name]).text for name in ("was", "is_now"))
    measure = label(row["measure"].removesuffix("_market")).text.lower()
    return f"{subject}: {measure} was {before}, and is {after}."


def _first(items: list[str]) -> list[str]:
    more = [f"And {len(items) - _SHOWN} more, under Data health."] if len(items) > _SHOWN else []
    return [*items[:_SHOWN], *more]
