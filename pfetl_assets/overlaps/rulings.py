"""For each readable file: its account, which of its rows count, and what the user must be told of the rest."""

from collections import defaultdict

from pfetl_assets.control.model import Ruling
from pfetl_assets.overlaps import notes
from pfetl_assets.overlaps.accounts import accounts_of
from pfetl_assets.overlaps.matching import compared, loosely
from pfetl_assets.overlaps.trimming import Difference, Trimmed, matters, trim
from pfetl_assets.overlaps.versions import Version
from pfetl_assets.sources.model import Versioning

_LINE_ENDS = set(b"\r\n")


def rulings(versions: list[Version]) -> dict[str, Ruling]:
    """By artifact id. `versions` are the latest first."""
    accounts = accounts_of(versions)
    families = defaultdict(list)
    for version in versions:
        families[version.summary.versioning, accounts[version.id]].append(version)
    found: dict[str, Ruling] = {}
    for (versioning, _), family in families.items():
        found |= _of_backups(family) if versioning == Versioning.BACKUP else _of_account(family)
    return {id_: ruling.model_copy(update={"account": accounts[id_]}) for id_, ruling in found.items()}


def _of_account(family: list[Version]) -> dict[str, Ruling]:
    found = {
        version.id: Ruling(superseded=notes.cut(whole), warning=notes.cut_remedy(version, whole))
        for version in family
        if (whole := next((other for other in family if _is_cut_from(version, other)), None))
    }
    later: list[Version] = []
    for old in (version for version in family if version.id not in found):
        rivals = [new for new in later if new.shares_a_table(old) and not new.summary.is_partial]
        found[old.id] = _replaced(old, rivals, found) or _trimmed(old, rivals, found)
        later.append(old)
    return found


def _is_cut_from(part: Version, whole: Version) -> bool:
    """Cut inside its last cell, a text file reads well, with 10 in the place of 100."""
    if part.summary.kind != whole.summary.kind or not (
        part.summary.start and part.summary.start == whole.summary.start
    ):
        return False
    is_snapshot = part.summary.versioning == Versioning.SNAPSHOT
    if part.summary.size >= whole.summary.size or not (part.summary.ends_in_a_line or is_snapshot):
        return False
    content, other = part.load_content(part.id), whole.load_content(whole.id)
    return other.startswith(content) and (is_snapshot or other[len(content)] not in _LINE_ENDS)


def _replaced(old: Version, rivals: list[Version], found: dict[str, Ruling]) -> Ruling | None:
    """If a later file takes the place of all of it."""
    new = next((new for new in rivals if _takes_its_place(new, old)), None)
    if new is None:
        return None
    reason = (
        "A later version replaced it." if new.id in old.saved_over_by else f"{new.path} is its later version."
    )
    current = next(
        (each for each in rivals if each.id in new.saved_over_by and not found[each.id].superseded), new
    )
    if old.in_inbox:
        return Ruling(superseded=reason, warning=_differences(old, current))
    return Ruling(superseded=reason, lost=_lost(old, current))


def _takes_its_place(new: Version, old: Version) -> bool:
    is_saved_over, was, now = new.id in old.saved_over_by, old.summary, new.summary
    if old.is_hand_kept:  # one that has left the inbox, when another has most of its rows, was renamed
        return is_saved_over or (not old.in_inbox and _has_most_of(new, old))
    if now.kind != was.kind or not (was.period and now.period):
        return False
    if was.versioning == Versioning.SNAPSHOT:
        is_like = was.period == now.period and all(
            now.rows.get(name) for name, rows in was.rows.items() if rows
        )
        return is_like and (is_saved_over or _has_most_of(new, old))
    is_within = now.period[0] <= was.period[0] and was.period[1] <= now.period[1]
    return is_saved_over and is_within and not any(was.rows.values())


def _has_most_of(new: Version, old: Version) -> bool:
    return 2 * rows_in_common(old, new) > sum(old.summary.rows.values())


def rows_in_common(old: Version, new: Version) -> int:
    """Counting those that were corrected."""
    paired = 0
    for name in old.tables.keys() & new.tables.keys():
        found = compared(old.tables[name].events, new.tables[name].events, is_worded=False)
        is_related = found.agrees or new.id in old.saved_over_by
        paired += len((loosely(found, is_saved_over=True) if is_related else found).pairs)
    return paired


def _lost(old: Version, new: Version) -> str | None:
    """Only a file that is published has rows to lose."""
    return _differences(old, new) if old.artifact.synced else None


def _differences(old: Version, new: Version) -> str | None:
    differences = []
    for name, table in old.tables.items():
        later = new.tables[name].events if name in new.tables else []
        found = loosely(compared(table.events, later, is_worded=table.is_worded), is_saved_over=True)
        changed = [(was, now) for was, now in found.pairs if matters(was, now, table)]
        differences.append(Difference(new, changed, found.missing, []))
    return notes.differences(old, differences)


def _trimmed(old: Version, rivals: list[Version], found: dict[str, Ruling]) -> Ruling:
    if old.summary.versioning == Versioning.SNAPSHOT:  # rows of two are never mixed
        return Ruling()
    tables: defaultdict[str, Trimmed] = defaultdict(Trimmed)
    for new in rivals:
        if old.overlaps(new) and not (old.is_hand_kept and found[new.id].superseded):
            for name in sorted(old.tables.keys() & new.tables.keys()):
                trim(tables[name], name, old, new, set(found[new.id].out.get(name, ())))
    out = {name: tuple(sorted(each.out)) for name, each in tables.items() if each.out}
    is_all_out = bool(out) and sum(map(len, out.values())) == sum(old.summary.rows.values())
    if not is_all_out:  # a table of unknown shape may need all its rows together, as a CAS does
        out = {
            name: rows
            for name, rows in out.items()
            if old.tables[name].is_comparable or old.tables[name].events[0].size
        }
    note = notes.differences(
        old, [each for name, own in tables.items() if name in out or not own.out for each in own.differences]
    )
    return Ruling(
        out=out,
        superseded="Later files have all its rows, or correct them." if is_all_out else None,
        warning=note if old.in_inbox else None,
        lost=None if old.in_inbox else note,
    )


def _of_backups(backups: list[Version]) -> dict[str, Ruling]:
    """A union of one ledger's backups would revive edited and deleted entries, so only the newest counts."""
    by_id = {backup.id: backup for backup in backups}
    ledgers: list[set[str]] = []
    for backup in backups:
        family = {backup.id, *backup.summary.relatives} & by_id.keys()
        joined = family.union(*(ledger for ledger in ledgers if ledger & family))
        ledgers = [*(ledger for ledger in ledgers if not ledger & family), joined]
    found: dict[str, Ruling] = {}
    for ledger in ledgers:
        *older, newest = (by_id[id_] for id_ in sorted(ledger, key=lambda id_: (by_id[id_].summary.age, id_)))
        reason = f"{newest.path} is a newer backup of it."
        found |= {each.id: Ruling(superseded=reason, lost=_lost(each, newest)) for each in older}
        found[newest.id] = Ruling()
    return found
