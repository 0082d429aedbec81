"""Backups of Money Manager (Realbyte), in the tables of its Android app."""

import sqlite3
from contextlib import closing
from datetime import date

import polars as pl

from pfetl_assets import limits
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources import money_manager_ios
from pfetl_assets.sources.document import span
from pfetl_assets.sources.model import Lineage, Reading, Rejected, Unrecognised, Versioning
from pfetl_assets.sources.redaction import is_private
from pfetl_assets.sources.tabular.frames import LayoutHints, frames_of
from pfetl_assets.sources.tabular.grid import trimmed
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout
from pfetl_assets.sources.tabular.names import key, unused_name
from pfetl_assets.sources.tabular.sections import Section

_DAMAGED = "The database is cut or corrupt. Copy the backup again, or make a new one in the app."
_ESSENTIAL = {"INOUTCOME", "ASSETS", "ZCATEGORY"}
_MILLISECONDS_IN_DAY = 86_400_000
_CHANGE_TIMES = ("utime", "a_utime", "c_utime", "usetime", "modify_date")
_BATCH = 20_000


def _layout(table: str, codes: str, texts: str, numbers: str = "", day: str | None = None) -> Layout:
    """Every column is optional, because versions of the app differ."""
    groups = {Cell.CODE: codes, Cell.TEXT: texts, Cell.NUMBER: numbers, Cell.DAY: day or ""}
    columns = {name: holds for holds, names in groups.items() for name in names.split()}
    return Layout(table, "a Money Manager backup", {}, columns, day)


# No other table is opened: ZETC, for one, can hold the app's passcode.
LAYOUTS = (
    _layout("zcategory", "uid type status p_uid c_is_del c_utime id orderseq", "name"),
    _layout("assetgroup", "uid type is_del usetime device_id orderseq", "acc_group_name"),
    _layout(
        "assets",
        "uid group_uid currency_uid zdata zdata2 is_trans_expense card_day_fin card_day_pay card_asset_uid "
        "a_utime id orderseq",
        "nic_name zdata1",
    ),
    _layout(
        "currency",
        "uid iso main_iso symbol is_main_currency decimal_point is_del modify_date id",
        "name",
        "rate",
    ),
    _layout(
        "inoutcome",
        "uid do_type zdate currency_uid asset_uid to_asset_uid ctg_uid tx_uid_trans tx_uid_fee is_del utime "
        "card_divide_uid card_divide_month_str aid",
        "zcontent zdata",
        "zmoney in_zmoney amount_account",
        day="wdate",
    ),
)


def read_backup(content: bytes, name: str, options: FileSettings) -> Reading:
    try:
        with closing(_connect(content)) as database:
            present = _tables(database)
            sections = [_section(database, layout, present) for layout in LAYOUTS]
    except (sqlite3.Error, UnicodeDecodeError):  # SQLite's own message can quote damaged bytes
        raise Rejected(_DAMAGED) from None
    frames = frames_of(sections, LayoutHints(), name, options)
    tables = {layout.table: frame for layout, frame in zip(LAYOUTS, frames, strict=True)}
    entries = tables["inoutcome"]
    live = entries["_date"].filter(entries["is_del"].fill_null("0") == "0")
    period = span(live)
    # Where change times tie, the later backup has more entries, or more deletions, or has been written more.
    age = (_last_change(frames), entries.height, entries.height - live.len(), int.from_bytes(content[24:28]))
    return Reading(
        "money_manager_backup",
        Versioning.BACKUP,
        tables,
        period=period and _kept_up(period, changed_at=age[0]),
        latest=period[1] if period else None,
        lineage=Lineage(frozenset(entries["uid"].drop_nulls().to_list()), age),
        events={
            "inoutcome": EventColumns(subject=("zcontent",), size="zmoney", figures=("is_del",), id="uid")
        },
    )


def _connect(content: bytes) -> sqlite3.Connection:
    page_size = int.from_bytes(content[16:18])
    # SQLite pads a short last page with zeros and does not complain.
    if page_size == 0 or len(content) % (65536 if page_size == 1 else page_size):
        raise Rejected(_DAMAGED)
    database = sqlite3.connect(":memory:")
    # Bytes 18 and 19 may ask for a write-ahead log, which a database in memory cannot have.
    database.deserialize(content[:18] + b"\x01\x01" + content[20:])
    return database


def _tables(database: sqlite3.Connection) -> set[str]:
    names = {
        name for (name,) in database.execute("SELECT upper(name) FROM sqlite_master WHERE type = 'table'")
    }
    is_ios = "ZINOUTCOME" in names
    if "INOUTCOME" not in names and not is_ios:
        raise Unrecognised("It is a database, but not a Money Manager backup: it has no INOUTCOME table.")
    if not is_ios and (missing := _ESSENTIAL - names):
        raise Unrecognised(f"It resembles a Money Manager backup, but lacks {' and '.join(sorted(missing))}.")
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Rejected(_DAMAGED)
    return money_manager_ios.restate(database) if is_ios else names


def _section(database: sqlite3.Connection, layout: Layout, present: set[str]) -> Section:
    table = layout.table.upper()
    selected = {"_row": "rowid"}
    for position, title, *_ in database.execute(f"PRAGMA table_info({table})").fetchall():
        name = layout.names.get(key(title))
        if name is None and is_private(title):
            continue
        if name is None or name in selected:
            name = unused_name(title, position, [*layout.columns, *selected])
        escaped = title.replace('"', '""')
        selected[name] = f'CAST("{escaped}" AS TEXT)'
    schema = pl.Schema({name: pl.Int64 if name == "_row" else pl.String for name in selected})
    query = f"SELECT {', '.join(selected.values())} FROM {table} ORDER BY rowid"
    rows = database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] if table in present else 0
    if rows > limits.ROWS or len(selected) > limits.COLUMNS:
        raise Rejected(f"Its {table} table has more than {limits.ROWS:,} rows or {limits.COLUMNS} columns.")
    frame = _fetched(database, query, schema) if table in present else pl.DataFrame(schema=schema)
    return Section(layout, table, trimmed(frame.drop("_row")), frame["_row"])


def _fetched(database: sqlite3.Connection, query: str, schema: pl.Schema) -> pl.DataFrame:
    def fetch() -> pl.DataFrame:
        cursor = database.execute(query)
        batches = iter(lambda: cursor.fetchmany(_BATCH), [])
        frames = [pl.DataFrame(batch, schema=schema, orient="row") for batch in batches]
        return pl.concat(frames, rechunk=True) if frames else pl.DataFrame(schema=schema)

    try:
        return fetch()
    except sqlite3.OperationalError:
        # Half an emoji in a note is not valid UTF-8. Decoding in Python is slow, so it is the second resort.
        database.text_factory = lambda data: data.decode(errors="replace")
        return fetch()


def _kept_up(entries: tuple[date, date], changed_at: int) -> tuple[date, date]:
    """The app enters instalments ahead, and those say nothing of the days since it was last used."""
    first, last = entries
    day = changed_at // _MILLISECONDS_IN_DAY + date(1970, 1, 2).toordinal()  # a day's grace for time zones
    return (first, date.fromordinal(day)) if first.toordinal() <= day < last.toordinal() else entries


def _last_change(frames: list[pl.DataFrame]) -> int:
    columns = [frame[name] for frame in frames for name in _CHANGE_TIMES if name in frame.columns]
    times = pl.concat(columns).cast(pl.Float64, strict=False).cast(pl.Int64, strict=False).drop_nulls()
    return max(times.top_k(1), default=0)
