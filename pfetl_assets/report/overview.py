"""The first screen: where we stand, what changed, and what needs me."""

from collections.abc import Iterator
from datetime import date, timedelta

from pfetl_assets.report.blocks import (
    Block,
    Note,
    Notice,
    Notices,
    Personal,
    Row,
    Section,
    Slot,
    Tile,
    Tiles,
    entry_key,
    label,
    link,
    percent,
    short_day,
)
from pfetl_assets.report.household import UNUSUAL
from pfetl_assets.report.published import WARNINGS, Published
from pfetl_assets.report.review import headline
from pfetl_assets.warehouse.changes import DUE_AFTER_DAYS
from pfetl_assets.warehouse.connection import LATEST

_SHOWN = 3  # of each kind
_RECENT = timedelta(62)
_EMPTY = "Nothing is here yet. Put your statements in the inbox, and run pfetl again."


def opening(data: Published, *, is_stopped: bool) -> Section:
    needs = [Notice("The last run stopped. Mend what is named above, and run again.")] if is_stopped else []
    needs += _needs(data)
    if not data.rows("FROM Core_Monthly_Fact LIMIT 1"):
        return Section(
            "overview",
            "Overview",
            [Note(_EMPTY, is_empty_state=True), *([Notices("What needs you", needs)] if needs else [])],
        )
    found: list[Block] = [Personal(person, [Tiles(list(_standing(data, person)))]) for person in data.choices]
    found += [Slot("changes"), Notices("What needs you", needs or [Notice("Nothing needs attention.")])]
    return Section("overview", "Overview", found, is_personal=True)


def _standing(data: Published, person: str | None) -> Iterator[Tile]:
    money, worth = data.money, link("net-worth", person=person)
    whose, who = (f"{LATEST} AND person = ?", [person]) if person else (LATEST, [])
    for row in data.rows(f"FROM {'Core_By_Person' if person else 'Core_Monthly_Fact'} WHERE {whose}", *who):
        yield Tile(
            "Net worth",
            money.short(row["net_worth_market"]),
            f"{money(row['net_worth_market']).text} at market value",
            worth,
        )
        debts = f"Debts are {money.short(row['liabilities'])}" if row["liabilities"] else "No debt is known"
        yield Tile("Liquid assets", money.short(row["liquid_assets"]), debts, worth)
    held = f"FROM Investment_By_{'Person' if person else 'Portfolio'} WHERE {whose} AND market_value IS DISTINCT FROM 0"
    for row in data.rows(held, *who):
        yield Tile(
            "Portfolio",
            money.short(row["market_value"]),
            f"XIRR {percent(row['xirr']).text}",
            link("holdings", person=person),
        )
    for row in (
        [] if person else data.rows(f"FROM Wealth_FIRE_Analytics WHERE {LATEST} AND coverage IS NOT NULL")
    ):
        yield Tile(
            "Independence",
            percent(max(row["coverage"], 0)).text,
            f"of a target of {money.short(row['target'])}",
            link("fire"),
        )


def _needs(data: Published) -> Iterator[Notice]:
    # The as-of date follows the evidence, so by that alone the newest source would never fall due.
    stale = "FROM m_Source_Freshness WHERE is_due OR ? - latest > ? ORDER BY latest"
    recent = f"{UNUSUAL} WHERE date > ? OR kind = 'missed_payment' ORDER BY amount DESC"
    advance = "FROM Tax_Advance_Instalments WHERE is_next AND to_pay > 0 AND due_on >= ?"
    changes = "FROM m_Changes ORDER BY person IS NULL, period DESC, measure"
    kinds = (
        ("tax", [_advance_tax(row, data) for row in data.rows(advance, date.today())]),
        ("recurring", [_unusual(row, data) for row in data.rows(recent, data.as_of - _RECENT)]),
        (
            "review",
            [
                Notice(f"{headline(row, data)}. {row['why']}")
                for row in data.rows("FROM Review_Queue ORDER BY rank")
            ],
        ),
        ("health", [_due(row) for row in data.rows(stale, date.today(), DUE_AFTER_DAYS)]),
        ("health", [_change(row, data) for row in data.rows(changes)]),
        ("health", [Notice(row["message"]) for row in data.rows(WARNINGS)]),
    )
    for section, notices in kinds:
        more = [Notice(f"And {len(notices) - _SHOWN} more like these.")] if len(notices) > _SHOWN else []
        yield from (
            notice._replace(link=notice.link or link(section)) for notice in (*notices[:_SHOWN], *more)
        )


def _advance_tax(row: Row, data: Published) -> Notice:
    whose = f" of {row['person']}" if len(data.people) > 1 else ""
    return Notice(f"Advance tax{whose}: {data.money(row['to_pay']).text} by {short_day(row['due_on'])}.")


def _unusual(row: Row, data: Published) -> Notice:
    what = f"{label(row['kind']).text}: {data.money(row['amount']).text} to {row['payee']} on {short_day(row['date'])}."
    return Notice(f"{what} {row['why']}", link("overview", entry=entry_key(row["entry_date"], row["entry"])))


def _due(source: Row) -> Notice:
    account = f" for {source['account']}" if source["account"] else ""
    return Notice(
        f"{label(source['kind']).text}{account}: the last ends on {short_day(source['latest'])}. Add a newer one."
    )


def _change(row: Row, data: Published) -> Notice:
    subject = f"{row['person']}, {row['period']}" if row["person"] else row["period"]
    before, after = (data.money(row[name]).text for name in ("was", "is_now"))
    measure = label(row["measure"].removesuffix("_market")).text.lower()
    return Notice(f"The last run changed {subject}: {measure} was {before}, and is {after}.")
