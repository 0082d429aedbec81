"""Money Manager for iOS keeps the same ledger under other names. This restates it in Android's tables."""

import re
import sqlite3

from pfetl_assets.sources.model import Rejected

_APPLE_EPOCH = 978_307_200  # 2001-01-01, in Unix seconds
_OLD_TEMPLATE = 1903911  # marks a repeating entry's template, which is no entry


def _milliseconds(column: str) -> str:
    """Versions differ in whether they count Unix milliseconds or seconds since 2001."""
    return f"CAST(CASE WHEN {column} > 1e11 THEN {column} ELSE ({column} + {_APPLE_EPOCH}) * 1000 END AS INTEGER)"


_RATE = "(SELECT RATE FROM temp.CURRENCY WHERE uid = ZCURRENCYUID AND NOT coalesce(IS_MAIN_CURRENCY, 0))"
# Android's table: the iOS table, and the SQL for each column.
_TABLES = {
    "CURRENCY": (
        "ZCURRENCY",
        {"uid": "ZUID", "ISO": "ZISO", "RATE": "ZRATE", "IS_MAIN_CURRENCY": "ZISMAINCURRENCY"},
    ),
    "ASSETGROUP": (
        "ZASSETGROUP",
        {"uid": "ZUID", "ACC_GROUP_NAME": "ZASSETGROUPNAME", "TYPE": "ZSTATUS", "IS_DEL": "ZISDEL"},
    ),
    "ASSETS": (
        "ZASSET",
        {"uid": "ZUID", "NIC_NAME": "ZNICNAME", "groupUid": "ZGROUPUID", "currencyUid": "ZCURRENCYUID"}
        | {"ZDATA": "ZISDEL", "ZDATA2": "ZISREFLECT"},
    ),
    "ZCATEGORY": (
        "ZCATEGORY",
        {"uid": "ZUID", "NAME": "ZNAME", "TYPE": "ZDOTYPE", "pUid": "ZPUID", "C_IS_DEL": "ZISDEL"},
    ),
    "INOUTCOME": (
        "ZINOUTCOME",
        {
            "uid": "ZUID",
            "DO_TYPE": "ZDO_TYPE",
            "WDATE": f"coalesce(nullif(ZTXDATESTR, ''), date(ZDATE + {_APPLE_EPOCH}, 'unixepoch', '+330 minutes'))",
            "ZMONEY": f"coalesce(nullif(ZAMOUNT, 0), round(ZAMOUNTSUB * coalesce({_RATE}, 1), 2), ZAMOUNT)",
            "IN_ZMONEY": "ZAMOUNTSUB",
            "AMOUNT_ACCOUNT": "nullif(ZAMOUNTACCOUNT, 0)",
            "assetUid": "ZASSETUID",
            "toAssetUid": "ZTOASSETUID",
            "ctgUid": "ZCATEGORYUID",
            "currencyUid": "ZCURRENCYUID",
            "txUidTrans": "ZTXUIDTRANS",
            "txUidFee": "ZTXUIDFEE",
            "ZCONTENT": "ZCONTENT",
            "ZDATA": "ZMEMO",
            "IS_DEL": f"CASE WHEN ZCARDDIVIDEMONTH = {_OLD_TEMPLATE} THEN 1 ELSE ZISDEL END",
            "UTIME": _milliseconds("ZUTIME"),
        },
    ),
}
_ESSENTIAL = {"ZINOUTCOME": {"ZUID", "ZDO_TYPE", "ZAMOUNT", "ZASSETUID"}, "ZASSET": {"ZUID", "ZNICNAME"}}


def restate(database: sqlite3.Connection) -> set[str]:
    """Makes temporary tables, which hide any of the same name, and gives their names. Rows keep their numbers."""
    database.execute("PRAGMA temp_store = MEMORY")
    for target, (source, columns) in _TABLES.items():
        present = {row[1].upper() for row in database.execute(f"PRAGMA main.table_info({source})")}
        if missing := _ESSENTIAL.get(source, set()) - present:
            raise Rejected(
                f"This old backup lacks {', '.join(sorted(missing))}. Update the app, and back up again."
            )
        database.execute(f"CREATE TEMP TABLE {target} ({', '.join(columns)})")
        if present:
            values = ", ".join(_without_absent(sql, present) for sql in columns.values())
            database.execute(
                f"INSERT INTO temp.{target} (rowid, {', '.join(columns)}) SELECT rowid, {values} FROM main.{source}"
            )
    return set(_TABLES)


def _without_absent(sql: str, present: set[str]) -> str:
    return re.sub(r"\bZ[A-Z_]+\b", lambda name: name[0] if name[0] in present else "NULL", sql)
