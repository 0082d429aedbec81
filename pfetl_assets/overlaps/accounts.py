"""Whose a file is, where it does not say."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import count

from pfetl_assets.overlaps.matching import compared
from pfetl_assets.overlaps.trimming import matters, within
from pfetl_assets.overlaps.versions import Version

Group = list[Version]  # the files of one account; the first gives it its name


def accounts_of(versions: list[Version]) -> dict[str, str | None]:
    """By artifact id."""
    stated: dict[str | None, Group] = {}
    for version in versions:
        if version.summary.basis == "stated":
            stated.setdefault(version.summary.account, []).append(version)
    waiting = sorted((version for version in versions if version.summary.basis != "stated"), key=_precedence)
    groups = _grouped(list(stated.values()), waiting)
    names: dict[str | None, Group] = {}
    for group in groups:
        free = (name for name in _names(group[0]) if not _contradicts(group, names.get(name, [])))
        names.setdefault(next(free), []).extend(group)
    return {version.id: name for name, group in names.items() for version in group}


def _precedence(version: Version) -> tuple[bool, date, int, str]:
    summary = version.summary
    return (
        summary.basis != "named",
        summary.span[0] if summary.span else date.max,
        -sum(summary.rows.values()),
        version.id,
    )


def _grouped(groups: list[Group], waiting: list[Version]) -> list[Group]:
    """A file joins the one account that it is tied to. One that is tied to none, or to two, begins its own."""
    is_tied = cache(_is_tied)
    while waiting:
        for version in waiting:
            tied = [group for group in groups if any(is_tied(version, other) for other in group)]
            if len(tied) == 1:
                tied[0].append(version)
                break
        else:
            groups.append([version := waiting[0]])
        waiting.remove(version)
    return groups


def _is_tied(one: Version, other: Version) -> bool:
    if one.summary.basis == "named" and one.summary.account == other.summary.account:
        return True
    if one.summary.kind != other.summary.kind:  # an app's rows are a bank's too
        return False
    if not one.shares_a_table(other) or not (one.summary.span and other.summary.span):
        return False
    return (
        (one.overlaps(other) and _shares_rows(one, other)) or _continues(one, other) or _continues(other, one)
    )


def _shares_rows(one: Version, other: Version) -> bool:
    """Anyone may hold the same shares on one day, so only tables of events count."""
    for name, table in one.tables.items():
        if table.is_comparable and name in other.tables:
            found = compared(within(table, other), within(other.tables[name], one), is_worded=table.is_worded)
            equal = [was for was, now in found.pairs if not matters(was, now, table)]
            # Two cards may each have one purchase of an amount on a day.
            is_enough = (
                len(equal) > 1
                or any(row.id or row.balance for row in equal)
                or (equal and one.summary.basis == "unknown")
            )
            if found.agrees and is_enough:
                return True
    return False


def _continues(first: Version, second: Version) -> bool:
    """A card's rows may be dated before its statement begins."""
    assert first.summary.span
    assert second.summary.span
    banks = {_bank(first), _bank(second)} - {"bank", "card"}
    is_later = first.summary.span[1] <= second.summary.span[0 if first.summary.has_balances else 1]
    if not (is_later and len(banks) < 2 and (ends := _ends(first)) and (following := _ends(second))):
        return False
    return ends[1] == following[0] != 0


def _bank(version: Version) -> str:
    return re.sub(r" \d{4}$", "", version.summary.account or "").lower()


def _ends(version: Version) -> tuple[Decimal, Decimal] | None:
    has_rows = version.summary.has_balances and version.balances
    return version.balances[:2] if has_rows and version.balances else version.summary.balances


def _names(version: Version) -> Iterator[str | None]:
    yield version.summary.account
    yield from (f"{version.summary.account} ({number})" for number in count(2))


def _contradicts(group: Group, others: Group) -> bool:
    """One account cannot have two running balances on the same days."""
    return group[0].summary.basis == "unknown" and any(
        one.summary.has_balances and other.summary.has_balances and one.overlaps(other)
        for one in group
        for other in others
    )
