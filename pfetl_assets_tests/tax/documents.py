"""An invented AIS, Form 26AS and Form 16."""

import base64
import hashlib
import json

from Cryptodome.Cipher import AES
from Cryptodome.Util.Padding import pad

from pfetl_assets_tests.statements.test_pdfs import drawn

PAN, BORN = "ABCPE1234F", "15061985"
EMPLOYER, BANK = "ORCHID LLP (BLRO01234A)", "AXIS BANK LIMITED (MUMU05151G)"
_SUMMARY = [
    "Information Category",
    "Information Code",
    "Information Description",
    "Information Source",
    "Count",
    "Amount",
]
_PAID = ["Date of Payment/Credit", "Amount Paid/Credited", "TDS Deposited", "Status"]
_SOLD = ["Date of Sale/Transfer", "Sales Consideration", "Security Name (Security Code)", "Status"]


def element(code, source, *rows, total=None):
    """A row is its date, its amount, its tax or its security, and its status."""
    total = total or sum(row[1] for row in rows if row[3] == "Active")
    labels = [{"name": name, "field": name.lower()} for name in (_SOLD if "17" in code else _PAID)]
    return {
        "l2": {"columnLabel": _SUMMARY, "columnData": [["", code, "", source, len(rows), f"{total:,}"]]},
        "l1": {"columnLabel": labels, "columnData": [[row[0], f"{row[1]:,}", *row[2:]] for row in rows]},
    }


def ais(*elements, challans=(), pan=PAN):
    payments = {
        "columnLabel": ["Financial Year", "Minor Head", "Total (A+B+C+D)", "Date Of Deposit"],
        "columnData": list(challans),
    }
    sections = [
        {"sectionKey": "tdsTcs", "elements": list(elements)},
        {"sectionKey": "paymentOfTaxes", "elements": [payments]},
    ]
    header = {"columnLabel": ["Financial Year"], "columnData": ["2025-26"]}
    return json.dumps(
        {
            "metadata": {},
            "header": header,
            "partA": {"columnData": [pan, "15/06/1985"]},
            "partB": {"sections": sections},
        }
    )


def encrypted(text):
    start, salt = bytes(range(16)), bytes(range(16, 32))
    key = hashlib.pbkdf2_hmac("sha256", f"{PAN.lower()}GQ39%*g{BORN}".encode(), salt, 1000)
    return (start + salt).hex() + base64.b64encode(
        AES.new(key, AES.MODE_CBC, start).encrypt(pad(text.encode(), 16))
    ).decode()


def form_26as(total="40000.00", status="F"):
    return f"""^Annual Tax Statement^
File Creation Date^Permanent Account Number (PAN)^Financial Year^Assessment Year^Name of Assessee
10-06-2026^{PAN}^2025-26^2026-27^TARA MENON

^PART-I - Details of Tax Deducted at Source^
Sr. No.^Name of Deductor^TAN of Deductor^^^^^Total Amount Paid(Rs.)^Total Tax Deducted(Rs.)^Total TDS Deposited(Rs.)
1^AXIS BANK LIMITED^MUMU05151G^^^^^{total}^4000.00^4000.00
^Sr. No.^Section^Transaction Date^Status of Booking^Date of Booking^Remarks^Amount Paid^Tax Deducted^TDS Deposited
^1^194A^31-Mar-2026^{status}^20-May-2026^-^45000.00^4500.00^4500.00
^2^194A^31-Mar-2026^{status}^20-May-2026^-^-5000.00^-500.00^-500.00

^PART-VI - Details of Tax Collected at Source^
1^ACME MOTORS^BLRA09876B^^^^^1200000.00^12000.00^12000.00
^1^206CL^05-Jan-2026^F^20-May-2026^-^1200000.00^12000.00^12000.00
"""


def form_16(chargeable="1827600.00"):
    """As the department's portal sets it, with a wrapped label's figure on a line between its halves."""
    lines = [
        {20: "FORM NO. 16"},
        {20: "TAN of the Deductor", 200: "PAN of the Employee", 400: "Assessment Year"},
        {20: "BLRO01234A", 200: PAN, 400: "2026-27"},
        {20: "Q1", 200: "1000000.00", 300: "90000.00", 400: "90000.00"},
        {20: "Q4", 200: "1000000.00", 300: "100000.00", 400: "100000.00"},
        {20: "Total (Rs.)", 200: "2000000.00", 300: "190000.00", 400: "190000.00"},
        {20: "A", 50: "Whether opting out of taxation u/s 115BAC(1A)?", 400: "Yes"},
        {20: "(a)", 50: "Salary as per provisions contained in section 17(1)", 400: "1950000.00"},
        {50: "Value of perquisites under section 17(2) (as per Form No."},
        {20: "(b)", 400: "50000.00"},
        {50: "12BA, wherever applicable)"},
        {20: "(e)", 50: "House rent allowance under section 10(13A)", 400: "120000.00"},
        {50: "Total amount of exemption claimed under section 10"},
        {20: "(i)", 400: "120000.00"},
        {50: "[2(a)+2(b)+2(c)+2(d)+2(e)+2(h)]"},
        {20: "(c)", 50: "Tax on employment under section 16(iii)", 400: "2400.00"},
        {20: "5.", 50: "Total amount of deductions under section 16 [4(a)+4(b)+4(c)]", 400: "52400.00"},
        {20: "6.", 50: 'Income chargeable under the head "Salaries" [(3+1(e)-5]', 400: chargeable},
        {
            20: "(d)",
            50: "Total deduction under section 80C, 80CCC and 80CCD(1)",
            330: "180000.00",
            400: "150000.00",
        },
        {20: "11.", 50: "Aggregate of deductible amount under Chapter VI-A", 400: "160000.00"},
    ]
    return drawn(lines)
