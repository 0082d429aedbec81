"""A Money Manager backup from Android: a plain SQLite file whose rows refer to each other by `uid`."""

import sqlite3
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from enum import IntEnum
from typing import Literal

from pfetl_assets.demo.layouts.files import Number

Kind = Literal["income", "expense", "transfer", "raise", "lower"]
"""`raise` and `lower` adjust a balance, which is how an opening balance is entered."""

_DO_TYPE = {"income": "0", "expense": "1", "transfer": "3", "raise": "7", "lower": "8"}
_TRANSFER_IN = "4"
_BALANCE_CORRECTION = "-4"
_RUPEE = "INR_INR"

_SCHEMA = """
PRAGMA user_version = 19;
CREATE TABLE ASSETGROUP (
    DEVICE_ID INTEGER PRIMARY KEY, uid TEXT, ACC_GROUP_NAME TEXT, TYPE INTEGER, IS_DEL INTEGER DEFAULT 0,
    USETIME INTEGER, ORDERSEQ INTEGER);
CREATE TABLE ASSETS (
    ID INTEGER PRIMARY KEY, uid TEXT, NIC_NAME TEXT, groupUid TEXT, currencyUid TEXT, ZDATA TEXT, ZDATA1 TEXT,
    ZDATA2 TEXT, CARD_DAY_FIN TEXT, CARD_DAY_PAY TEXT, IS_TRANS_EXPENSE INTEGER DEFAULT 0, ORDERSEQ INTEGER,
    SMS_TEL TEXT, SMS_STRING TEXT, A_UTIME INTEGER);
CREATE TABLE CURRENCY (
    ID INTEGER PRIMARY KEY, uid TEXT, NAME TEXT, ISO TEXT, MAIN_ISO TEXT, SYMBOL TEXT, RATE REAL,
    IS_MAIN_CURRENCY INTEGER, DECIMAL_POINT INTEGER, IS_DEL INTEGER, MODIFY_DATE INTEGER);
CREATE TABLE ZCATEGORY (
    ID INTEGER PRIMARY KEY, uid TEXT, NAME TEXT, TYPE INTEGER, STATUS INTEGER, pUid TEXT, C_IS_DEL INTEGER,
    C_UTIME INTEGER, ORDERSEQ INTEGER);
CREATE TABLE INOUTCOME (
    AID INTEGER PRIMARY KEY, uid TEXT, DO_TYPE TEXT, WDATE TEXT, ZDATE TEXT, ZMONEY TEXT, IN_ZMONEY TEXT,
    AMOUNT_ACCOUNT REAL, currencyUid TEXT, assetUid TEXT, toAssetUid TEXT, ctgUid TEXT, ZCONTENT TEXT,
    ZDATA TEXT, txUidTrans TEXT, txUidFee TEXT, IS_DEL INTEGER, UTIME INTEGER, cardDivideUid TEXT,
    CARD_DIVIDE_MONTH_STR TEXT, ASSET_NIC TEXT, CATEGORY_NAME TEXT, SMS_RDATE TEXT, SMS_ORIGIN TEXT,
    SMS_PARSE_CONTENT TEXT, lat TEXT, lng TEXT);
INSERT INTO CURRENCY VALUES (1, 'INR_INR', 'Indian Rupee', 'INR', 'INR', '₹', 1, 1, 2, 0, NULL);
"""

_Record = dict[str, str | int | None]


class Group(IntEnum):
    """The app's account groups, by `TYPE`."""

    ACCOUNTS = 1
    CARD = 2
    SAVINGS = 4
    LOAN = 5
    OTHERS = 7
    INVESTMENTS = 8
    CASH = 11


@dataclass(frozen=True)
class Account:
    name: str
    group: Group = Group.ACCOUNTS
    deleted: bool = False
    in_totals: bool = True


@dataclass(frozen=True)
class Category:
    """`path` is `Food` or, for a subcategory, `Food/Groceries`."""

    path: str
    kind: Literal["income", "expense"] = "expense"
    deleted: bool = False


@dataclass(frozen=True)
class Entry:
    """One entry in rupees; a transfer becomes two rows.

    `uid` defaults to one made from the content, so backups that share entries share their ids. Give it to
    edit an entry between backups. `changed` is the time of the last edit, and defaults to the entry's day.
    """

    day: date
    kind: Kind
    amount: Number
    account: str = "Bank"
    category: str = "Other"
    to_account: str = ""
    note: str = ""
    uid: str | None = None
    deleted: bool = False
    changed: datetime | None = None


def backup(
    entries: Sequence[Entry],
    accounts: Sequence[Account] = (),
    categories: Sequence[Category] = (),
    *,
    ledger: str = "demo",
) -> bytes:
    """Accounts and categories that are used but not listed get defaults. Two `ledger`s share no ids."""
    accounts = _all_accounts(entries, accounts)
    groups = dict.fromkeys(account.group for account in accounts)
    tables = {
        "ASSETGROUP": [_group_record(group) for group in groups],
        "ASSETS": [_account_record(ledger, account) for account in accounts],
        "ZCATEGORY": [_category_record(ledger, each) for each in _all_categories(entries, categories)],
        "INOUTCOME": list(_entry_records(ledger, entries)),
    }
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        for table, records in tables.items():
            if records:
                columns, values = ", ".join(records[0]), ", ".join(f":{name}" for name in records[0])
                database.executemany(f"INSERT INTO {table} ({columns}) VALUES ({values})", records)
        database.commit()
        return database.serialize()


def _all_accounts(entries: Sequence[Entry], listed: Sequence[Account]) -> list[Account]:
    used = {name: Account(name) for entry in entries for name in (entry.account, entry.to_account) if name}
    return list((used | {account.name: account for account in listed}).values())


def _all_categories(entries: Sequence[Entry], listed: Sequence[Category]) -> list[Category]:
    used = [
        Category(entry.category, entry.kind)
        for entry in entries
        if entry.kind == "income" or entry.kind == "expense"
    ]
    parents = [Category(each.path.partition("/")[0], each.kind) for each in (*used, *listed)]
    return list({(each.kind, each.path): each for each in (*parents, *used, *listed)}.values())


def _group_record(group: Group) -> _Record:
    return {"uid": str(group.value), "ACC_GROUP_NAME": group.name.title(), "TYPE": group.value}


def _account_record(ledger: str, account: Account) -> _Record:
    return {
        "uid": _uid(ledger, account.name),
        "NIC_NAME": account.name,
        "groupUid": str(account.group.value),
        "currencyUid": _RUPEE,
        "ZDATA": "1" if account.deleted else "0",
        "ZDATA2": "0" if account.in_totals else "1",
    }


def _category_record(ledger: str, category: Category) -> _Record:
    parent, _, child = category.path.partition("/")
    return {
        "uid": _uid(ledger, category.kind, category.path),
        "NAME": child or parent,
        "TYPE": int(_DO_TYPE[category.kind]),
        "STATUS": 2 if child else 0,
        "pUid": _uid(ledger, category.kind, parent) if child else "0",
        "C_IS_DEL": 1 if category.deleted else None,
    }


def _entry_records(ledger: str, entries: Sequence[Entry]) -> Iterator[_Record]:
    seen: Counter[str] = Counter()
    for entry in entries:
        content = _uid(ledger, entry.day, entry.kind, entry.amount, entry.account, entry.category, entry.note)
        seen[content] += 1
        uid = _uid(content, seen[content]) if entry.uid is None else entry.uid
        record = _entry_record(ledger, uid, entry)
        if entry.kind == "transfer":
            source, target = record["assetUid"], _uid(ledger, entry.to_account)
            record |= {"toAssetUid": target, "ctgUid": "", "txUidTrans": _uid(uid, "transfer")}
            yield record
            yield record | {
                "uid": _uid(uid, "in"),
                "DO_TYPE": _TRANSFER_IN,
                "assetUid": target,
                "toAssetUid": source,
            }
        else:
            yield record


def _entry_record(ledger: str, uid: str, entry: Entry) -> _Record:
    midday = datetime.combine(entry.day, time(6, 30))  # in India
    adjustment = entry.kind in ("raise", "lower")
    return {
        "uid": uid,
        "DO_TYPE": _DO_TYPE[entry.kind],
        "WDATE": entry.day.isoformat(),
        "ZDATE": str(_milliseconds(midday)),
        "ZMONEY": str(entry.amount),
        "IN_ZMONEY": str(entry.amount),
        "AMOUNT_ACCOUNT": str(entry.amount),
        "currencyUid": _RUPEE,
        "assetUid": _uid(ledger, entry.account),
        "toAssetUid": "",
        "ctgUid": _BALANCE_CORRECTION if adjustment else _uid(ledger, entry.kind, entry.category),
        "ZCONTENT": entry.note,
        "txUidTrans": "",
        "IS_DEL": int(entry.deleted),
        "UTIME": _milliseconds(entry.changed or midday),
    }


def _uid(*parts: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "\x1f".join(map(str, parts))))


def _milliseconds(moment: datetime) -> int:
    """A time without a zone is UTC, never the machine's zone."""
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
