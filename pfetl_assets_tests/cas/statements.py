"""Invented statements, as casparser would return them."""

from decimal import Decimal

from casparser.types import CASData

from pfetl_assets.sources.cas.pdf import impersonal

FUND, OTHER = "INF879O01027", "INF179K01UT0"
PAN, SPOUSE = "ABCDE1234F", "PQRST6789K"
PRIVATE = {
    "name": "Test Holder",
    "email": "holder@example.com",
    "address": "1 Test Lane",
    "mobile": "9876543210",
}


def row(day, kind, units=None, amount=None):
    nav = abs(Decimal(amount) / Decimal(units)) if units and amount else None
    return {
        "date": day,
        "type": kind,
        "units": units,
        "amount": amount,
        "nav": nav,
        "description": "Test Holder",
    }


def folio(*rows, number="111 / 0", isin=FUND, pan=PAN, opening=0, close=None):
    total = opening + sum(each["units"] or 0 for each in rows)
    scheme = {
        "scheme": f"Scheme {isin}",
        "isin": isin,
        "rta": "CAMS",
        "rta_code": "X",
        "transactions": list(rows),
    }
    scheme |= {"open": opening, "close": total if close is None else close, "close_calculated": total}
    scheme |= {"valuation": {"date": "2024-06-28", "nav": 20, "value": total * 20}}
    return {"folio": number, "amc": "AMC", "name": PRIVATE["name"], "PAN": pan, "schemes": [scheme]}


def data(*folios, period=("01-Jan-2023", "30-Jun-2024"), kind="DETAILED", warnings=()):
    return CASData(
        statement_period={"from": period[0], "to": period[1]},
        folios=list(folios),
        investor_info=PRIVATE,
        cas_type=kind,
        file_type="CAMS",
        parse_warnings=list(warnings),
    )


def cas(*folios, **options):
    return impersonal(data(*folios, **options))
