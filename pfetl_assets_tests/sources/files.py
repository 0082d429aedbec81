"""Small invented files in the real layouts."""

import io
import sqlite3
import zipfile
from contextlib import closing

import openpyxl

from pfetl_assets.settings.files import FileSettings
from pfetl_assets.sources.read import read_file

ISIN = "INE000A01011"
PAN = "ABCDE1234F"
TRADES = "date,isin,side,quantity,price"
CLIENT = [["Name", "Meera Example"], ["Unique Client Code", 9876500001], []]
INVESTOR = [
    [],
    [],
    ["Personal Details"],
    ["Name", "Meera Example"],
    ["Mobile Number", 9876543210],
    ["PAN", PAN],
]
LEDGER = """
CREATE TABLE ZETC (ZDATA); INSERT INTO ZETC VALUES ('passcode-4321');
CREATE TABLE ASSETS (uid, NIC_NAME, SMS_TEL); INSERT INTO ASSETS VALUES ('a', 'Wallet', 'secret-sender');
CREATE TABLE ZCATEGORY (uid, NAME, pUid); INSERT INTO ZCATEGORY VALUES ('c', 'Food', '');
CREATE TABLE INOUTCOME (AID INTEGER PRIMARY KEY, uid, assetUid, WDATE, ZMONEY, AMOUNT_ACCOUNT REAL, ZCONTENT,
    IS_DEL, UTIME, SMS_ORIGIN, lat, newerUid);
INSERT INTO INOUTCOME VALUES
    (3, 'e1', 'a', '2025-01-05 09:30', '1.25E7', 0.1 + 0.2, 'Pay 9876543210', 0, 1000, 'secret-sms', '12.97',
        '11111111-2222-3333-4444-9876543210ab'),
    (7, 'e2', 'a', '2025-03-01', '12.345', 12.345, '', 1, 2000, NULL, NULL, NULL);
"""


def read(content, path="file", **settings):
    return read_file(
        content.encode() if isinstance(content, str) else content, path, FileSettings(**settings)
    )


def only(reading):
    (frame,) = reading.tables.values()
    return frame


def everything(reading):
    return repr([reading.account, reading.warnings, [frame.to_dicts() for frame in reading.tables.values()]])


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def archive(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return content.getvalue()


def database(script=LEDGER):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(script)
        return connection.serialize()


STATEMENT = [
    ["Date", "Narration", "Withdrawal Amt.", "Deposit Amt.", "Closing Balance"],
    ["02/01/2025", "Tea &amp; buns", "1,200.50", "", "8,799.50"],
    ["03/01/2025", "Pay", "", "200", "8,999.50"],
]


def page(rows):
    lines = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<html><style>td {{}}</style><p>Account No : <b>50001234</b></p>\n<table>\n{lines}</table></html>"


def xml_workbook(rows):
    def cell(value):
        return (
            f'<Cell><Data ss:Type="{"String" if isinstance(value, str) else "Number"}">{value}</Data></Cell>'
        )

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    lines = "".join(f"<Row>{''.join(map(cell, row))}</Row>\n" for row in rows)
    return (
        f'<?xml version="1.0"?>\n<Workbook xmlns="{space}" xmlns:ss="{space}">'
        f'<Worksheet ss:Name="One"><Table>\n{lines}</Table></Worksheet></Workbook>'
    )
