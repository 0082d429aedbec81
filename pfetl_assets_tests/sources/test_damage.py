"""However a file is damaged, its reader gives rows or a reason."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from pfetl_assets.sources.containers import members_of
from pfetl_assets.sources.markets.replies import Reply
from pfetl_assets.sources.model import ROW_PROVENANCE, Rejected, Unrecognised
from pfetl_assets.sources.tables import SOURCES
from pfetl_assets.sources.tabular.layout import DATES, NUMBERS, Cell

from .files import ISIN, LEDGER, STATEMENT, archive, database, page, read, workbook, xml_workbook

ROUNDS = 20
ODD_CELLS = [
    "",
    "-",
    "NaN",
    "1e99",
    "9" * 40,
    "1,5",
    "31/02/2025",
    '"',
    "\\ud83d",
    "null",
    "[]",
    "\0",
    "Total",
]
AMFI = (
    "Scheme Code;ISIN Div Payout/ISIN Growth;ISIN Div Reinvestment;Scheme Name;Net Asset Value;Date\n\n"
    f"Acme\n100001;{ISIN};-;Acme Fund;12.5;13-Jan-2025\n100002;-;-;Beta Fund;N.A.;13-Jan-2025\n"
)
MFAPI = json.dumps({"meta": {"scheme_code": 1}, "data": [{"date": "13-01-2025", "nav": "12.5"}]}, indent=1)
RETURNS = json.dumps([{"Index Name": "N", "Date": "13 Jan 2025", "TotalReturnsIndex": "12.5"}], indent=1)
BODIES = {
    "amfi": AMFI,
    "mfapi": MFAPI,
    "sbi": "DATE,TT BUY\n2025-01-13 09:00,85.5\n",
    "yahoo": json.dumps([["2025-01-13", "12.5", ""], ["2025-01-14", "6.25", "2"]], indent=1),
}
IOS = """
CREATE TABLE ZASSET (ZUID, ZNICNAME); INSERT INTO ZASSET VALUES ('a', 'Wallet');
CREATE TABLE ZINOUTCOME (ZUID, ZDO_TYPE, ZAMOUNT, ZASSETUID, ZDATE, ZUTIME);
INSERT INTO ZINOUTCOME VALUES ('e', 1, 12.5, 'a', 758000000, 758000000);
"""
FILES = {
    "amfi": AMFI.encode(),
    "mfapi": MFAPI.encode(),
    "total returns": RETURNS.encode(),
    "page": page(STATEMENT).encode(),
    "xml": xml_workbook(STATEMENT).encode(),
    "xlsx": workbook(Statement=STATEMENT),
    "android": database(),
    "ios": database(IOS),
    "zip": archive({"money.db": database()}),
}
LAYOUTS = [layout for source in SOURCES for layout in source.layouts]


def table_of(layout):
    """Made from the layout, so that a new one is tested without being listed here."""

    def cell(holds):
        figures = "12.5" if holds in NUMBERS else "2025-01-13" if holds in DATES else None
        return figures or ("09:30" if holds is Cell.TIME else "EQ")

    columns = {**layout.required, **{name: holds for name, holds in layout.optional.items() if name == "INR"}}
    row = ",".join(map(cell, columns.values()))
    header = ",".join(layout.titles.get(name, name) for name in columns)
    return f"As on 2025-01-31\nFrom 2024-04-01 to 2025-03-31\n{header}\n{row}\n{row}\n".encode()


def damaged(content, chance):
    def in_parts(data, separator, change):
        parts = data.split(separator)
        at = chance.randrange(len(parts))
        return separator.join([*parts[:at], *change(parts[at]), *parts[at + 1 :]])

    at = chance.randrange(len(content))
    separator = chance.choice([mark for mark in (b",", b";", b'"', b">") if mark in content] or [b" "])
    harms = [
        lambda: content[:at],
        lambda: content[:at] + chance.randbytes(1) + content[at + 1 :],
        lambda: in_parts(content, b"\n", lambda line: [line] * chance.choice([0, 2])),
        lambda: in_parts(content, separator, lambda cell: [cell] * chance.choice([0, 2])),
        lambda: in_parts(content, separator, lambda _: [chance.choice(ODD_CELLS).encode()]),
        lambda: in_parts(content, separator, lambda _: [chance.choice(ODD_CELLS).encode()]),
        lambda: content.decode("latin-1").encode(chance.choice(["utf-16", "utf-32-be", "cp037"]))[at % 2 :],
    ]
    return chance.choice(harms)()


def check(content, name, wrap=bytes):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        try:
            reading = read(wrap(damaged(content, chance)), "SBI_REFERENCE_RATES_USD.csv")
        except (Rejected, Unrecognised) as refusal:
            assert str(refusal).endswith("."), refusal  # noqa: PT017
        else:
            assert reading.tables
            assert all(set(ROW_PROVENANCE) <= set(frame.columns) for frame in reading.tables.values())


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.table)
def test_a_damaged_table(layout):
    check(table_of(layout), layout.label)


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file(name):
    assert read(FILES[name]).tables
    check(FILES[name], name)


@pytest.mark.parametrize("part", ["xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"])
def test_a_workbook_damaged_before_it_was_packed(part):
    members = members_of(FILES["xlsx"])
    check(members[part], part, lambda data: archive(members | {part: data}))


@pytest.mark.parametrize(
    ("script", "table", "columns"),
    [
        (LEDGER, "INOUTCOME", "uid WDATE ZMONEY IS_DEL UTIME"),
        (IOS, "ZINOUTCOME", "ZUID ZAMOUNT ZDATE ZUTIME"),
    ],
    ids=["android", "ios"],
)
def test_a_sound_backup_with_odd_values(script, table, columns):
    for column in columns.split():
        for value in ("NULL", "'NaN'", "-1e300", "9e999", "x'ff00'"):
            with suppress(Rejected):
                assert read(database(f"{script} UPDATE {table} SET {column} = {value}")).tables


def test_a_damaged_pdf():
    pdf = b"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 99 99]>> endobj
trailer <</Root 1 0 R>>
%%EOF"""
    check(pdf, "pdf")


@pytest.mark.parametrize("provider", BODIES)
def test_a_damaged_reply(provider):
    day = date(2025, 1, 13)
    reply = Reply(provider, ("USD", ISIN), day, day, day, BODIES[provider].encode())
    assert read(reply.packed()).period == (day, day)
    check(reply.packed(), provider)
    check(reply.body, provider, lambda body: replace(reply, body=body).packed())
