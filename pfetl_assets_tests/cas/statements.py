"""Invented statements, as casparser would return them."""

import json
from decimal import Decimal

from casparser.parsers._classify import get_transaction_type
from casparser.types import CASData

from pfetl_assets.sources.cas.pdf import MARK, impersonal

FUND, OTHER = "INF879O01027", "INF179K01UT0"
PAN, SPOUSE = "ABCDE1234F", "PQRST6789K"
PRIVATE = {
    "name": "Test Holder",
    "email": "holder@example.com",
    "address": "1 Test Lane",
    "mobile": "9876543210",
}
WORDS = {
    "PURCHASE_SIP": "Systematic Investment (1/12)",
    "SWITCH_IN_MERGER": "Switch In - Merger",
    "SWITCH_OUT_MERGER": "Switch Out - Merger",
    "DIVIDEND_PAYOUT": "IDCW Paid @ Rs.0.30 per unit",
    "DIVIDEND_REINVEST": "IDCW Reinvested @ Rs.0.48 per unit",
}


def row(day, kind, units=None, amount=None):
    """`kind` is the parser's label, or else the row's description."""
    description = WORDS.get(kind, kind.replace("_", " ").title()) if kind.isupper() else kind
    nav = abs(Decimal(amount) / Decimal(units)) if units and amount else None
    return {
        "date": day,
        "type": get_transaction_type(description, units)[0],
        "units": units,
        "amount": amount,
        "nav": nav,
        "description": f"{description} - Test Holder",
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
    scheme |= {"valuation": {"date": "2024-06-28", "nav": 20, "value": scheme["close"] * 20}}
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


def outdated(parsed):
    """As the first release stored a statement: the parser's labels, and no descriptions or printed facts."""
    statement = json.loads(parsed.removeprefix(MARK))
    del statement["printed"]
    for each in (each for scheme in statement["schemes"] for each in scheme["transactions"]):
        label = get_transaction_type(each.pop("description"), each["units"] and Decimal(each["units"]))[0]
        each.update(type=label.value, says_undone=False)
    return MARK + json.dumps(statement).encode()
