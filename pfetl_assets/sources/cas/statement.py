"""CAMS and KFintech consolidated account statements, from the JSON that `pdf` makes.

A PDF has no rows, so `_source_row` counts each scheme's opening balance, transactions and closing balance.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets.sources.cas.pdf import MARK
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Rejected, Versioning

Row = dict[str, Any]
_TEXT = "_account folio isin scheme type date units amount nav nav_date balance gift_folio"
_SCHEMA = dict.fromkeys(_TEXT.split(), pl.String()) | dict(ROW_PROVENANCE)
_NO_COST = "whose cost and date the statement does not give"
_NOTES = {
    "SEGREGATION": f"has segregated units, {_NO_COST}. Enter the segregation as a demerger.",
    "TDS_TAX": "has tax deducted at source, which is not added to its income or gain. Check them against Form 26AS.",
}


def read_cas(content: bytes) -> Reading:
    try:
        return _reading(json.loads(content.removeprefix(MARK)))
    except (ArithmeticError, KeyError, TypeError, ValueError):
        raise Rejected("The CAS has a date or a number that cannot be read. Request it again.") from None


def _reading(statement: Row) -> Reading:
    schemes, is_detailed = statement["schemes"], statement["is_detailed"]
    if not schemes:
        raise Rejected("No scheme could be read in the CAS. Request it again, with zero-balance folios.")
    first, last = (_day(text) for text in statement["period"])
    rows = [row for scheme in schemes for row in _rows(scheme, first if is_detailed else None, last)]
    for number, row in enumerate(rows, start=1):
        row |= {"_source_row": number, "_date": row["date"], "date": str(row["date"])}
    warnings = [f"The CAS parser reports: {warning}" for warning in statement["warnings"]]
    if is_detailed:
        warnings += [warning for scheme in schemes for warning in _faults(scheme)]
    else:
        warnings.append("A summary CAS has holdings only. For costs and gains, request a detailed one.")
    return Reading(
        kind=f"{statement['registrar']}_cas{'' if is_detailed else '_summary'}",
        versioning=Versioning.EXPORT,
        tables={"cas_raw": pl.DataFrame(rows, _SCHEMA)},
        account=" ".join(sorted({scheme["account"] for scheme in schemes} - {None})) or None,
        period=(first, last),
        latest=last,
        warnings=tuple(warnings),
    )


def _rows(scheme: Row, first: date | None, last: date) -> Iterator[Row]:
    holding = {"_account": scheme["account"]} | {name: scheme[name] for name in ("folio", "isin", "scheme")}
    if first:
        yield holding | {"type": "OPENING", "date": first, "balance": scheme["open"]}
    balance = Decimal(scheme["open"])
    for row in sorted(scheme["transactions"], key=lambda row: _day(row["date"])):
        balance += Decimal(row["units"] or 0)
        stated = {name: row[name] for name in ("units", "amount", "nav", "gift_folio")}
        yield holding | stated | {"type": _type(row), "date": _day(row["date"]), "balance": str(balance)}
    closing = {"type": "CLOSING", "date": last, "balance": scheme["close"]}
    if Decimal((valued := scheme["valuation"])["nav"]):  # the parser gives zero for a NAV that it missed
        closing |= {"nav": valued["nav"], "nav_date": str(_day(valued["date"]))}
    yield holding | closing


def _type(row: Row) -> str:
    """The parser takes an undone redemption for a purchase, and an undone reinvestment for a dividend."""
    units = Decimal(row["units"] or 0)
    is_undone = (units > 0 and row["says_undone"]) or (units < 0 and row["type"] == "DIVIDEND_REINVEST")
    return "REVERSAL" if is_undone else str(row["type"])


def _faults(scheme: Row) -> Iterator[str]:
    name, rows = f"{scheme['scheme']} in folio {scheme['folio']}", scheme["transactions"]
    total = sum((Decimal(row["units"] or 0) for row in rows), Decimal(scheme["open"]))
    if total != Decimal(scheme["close"]):
        yield (
            f"{name} closes with {scheme['close']} units, but its rows come to {total}. "
            "A row was probably not read. Request the CAS again, from the other registrar."
        )
    yield from (f"{name} {note}" for kind, note in _NOTES.items() if any(row["type"] == kind for row in rows))
    for row in rows:
        if row["type"] in ("MISC", "UNKNOWN") and Decimal(row["units"] or 0):
            yield f"{name} has a row of no known type on {row['date']}. Its {row['units']} units have no cost or gain."


def _day(text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return datetime.strptime(text, "%d-%b-%Y").date()
