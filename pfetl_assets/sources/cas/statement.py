"""CAMS and KFintech consolidated account statements, from the JSON that `pdf` makes.

A PDF has no rows, so `_source_row` counts each scheme's opening balance, transactions and closing balance.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets.sources.cas import UNCLAIMED
from pfetl_assets.sources.cas.checks import check_statement, closing_nav, is_unclaimed
from pfetl_assets.sources.cas.descriptions import UNKNOWN, row_type, words
from pfetl_assets.sources.cas.pdf import MARK
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Rejected, Versioning
from pfetl_assets.sources.passwords import VARIABLE
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.wording import counted, grouped

Row = dict[str, Any]
_TEXT = "_account folio isin scheme type date units amount nav nav_date balance gift_folio description"
_SCHEMA = dict.fromkeys(_TEXT.split(), pl.String()) | dict(ROW_PROVENANCE)
_NO_COST = "whose cost and date the statement does not give"
_NOTES = {
    "SEGREGATION": f"has segregated units, {_NO_COST}. Enter the segregation as a demerger.",
    "TDS_TAX": "has tax deducted at source, which is not added to its income or gain. Check them against Form 26AS.",
}
_OUTDATED = (
    "An earlier version stored this CAS without its descriptions, page numbers and total, so a transfer may be "
    f"taxed as a sale and a dividend missed. Set its password in {VARIABLE} for one run, or request the CAS "
    "again and forget this one."
)


def read_cas(content: bytes, wordings: Mapping[str, str]) -> Reading:
    try:
        return _reading(json.loads(content.removeprefix(MARK)), wordings)
    except (ArithmeticError, KeyError, TypeError, ValueError):
        raise Rejected("The CAS has a date or a number that cannot be read. Request it again.") from None


def _reading(statement: Row, wordings: Mapping[str, str]) -> Reading:
    schemes, is_detailed = statement["schemes"], statement["is_detailed"]
    check_statement(statement)
    _label_unclaimed(schemes)
    for scheme in schemes:
        for row in scheme["transactions"]:
            row["type"] = _type(row, scheme, wordings)
    first, last = (_day(text) for text in statement["period"])
    rows = [row for scheme in schemes for row in _rows(scheme, first if is_detailed else None, last)]
    for number, row in enumerate(rows, start=1):
        row |= {"_source_row": number, "_date": row["date"], "date": str(row["date"])}
    warnings = [f"The CAS parser reports: {warning}" for warning in statement["warnings"]]
    if is_detailed:
        warnings += [warning for scheme in schemes for warning in (*_notes(scheme), *_questions(scheme))]
    else:
        warnings.append("A summary CAS has holdings only. For costs and gains, request a detailed one.")
    is_outdated = "printed" not in statement
    return Reading(
        kind=f"{statement['registrar']}_cas{'' if is_detailed else '_summary'}",
        versioning=Versioning.EXPORT,
        tables={"cas_raw": pl.DataFrame(rows, _SCHEMA)},
        account=" ".join(sorted({scheme["account"] for scheme in schemes} - {None})) or None,
        period=(first, last),
        latest=last,
        warnings=(_OUTDATED, *warnings) if is_outdated else tuple(warnings),
        wants_password=is_outdated,
    )


def _label_unclaimed(schemes: list[Row]) -> None:
    """Such schemes print one placeholder for an ISIN, whatever their NAV. Names change, so the folio names each."""
    seen: Counter[str] = Counter()
    for scheme in filter(is_unclaimed, schemes):
        scheme["scheme"] = re.sub(r"\W*ISIN\s*:\s*UNCLAIM\w*", "", scheme["scheme"])
        name = words(scheme["scheme"])
        is_old = re.search(r"(above|greater than|more than|beyond) (3|three)|education", name)
        label = (
            f"{UNCLAIMED}{scheme['folio']}{'' if 'redemption' in name else '-IDCW'}{'-3Y' if is_old else ''}"
        )
        seen[label] += 1
        scheme["isin"] = label if seen[label] == 1 else f"{label}-{seen[label]}"


def _rows(scheme: Row, first: date | None, last: date) -> Iterator[Row]:
    holding = {"_account": scheme["account"]} | {name: scheme[name] for name in ("folio", "isin", "scheme")}
    if first:
        yield holding | {"type": "OPENING", "date": first, "balance": scheme["open"]}
    balance = Decimal(scheme["open"])
    for row in sorted(scheme["transactions"], key=lambda row: _day(row["date"])):
        balance += Decimal(row["units"] or 0)
        stated = {
            name: row.get(name) for name in ("type", "units", "amount", "nav", "gift_folio", "description")
        }
        yield holding | stated | {"date": _day(row["date"]), "balance": str(balance)}
    closing = {"type": "CLOSING", "date": last, "balance": scheme["close"]}
    if nav := closing_nav(scheme):
        closing |= {"nav": f"{nav:f}", "nav_date": str(_day(scheme["valuation"]["date"]))}
    yield holding | closing


def _type(row: Row, scheme: Row, wordings: Mapping[str, str]) -> str:
    units, amount = Decimal(row["units"] or 0), Decimal(row["amount"] or 0)
    if "description" in row:
        return row_type(row["description"], units, amount, wordings, is_unclaimed=is_unclaimed(scheme))
    # An outdated copy has only the parser's label, which takes an undone redemption for a purchase.
    is_undone = (units > 0 and row["says_undone"]) or (units < 0 and row["type"] == "DIVIDEND_REINVEST")
    return "REVERSAL" if is_undone else str(row["type"])


def _title(scheme: Row) -> str:
    return f"{scheme['scheme']} in folio {scheme['folio']}"


def _notes(scheme: Row) -> Iterator[str]:
    rows = scheme["transactions"]
    yield from (
        f"{_title(scheme)} {note}" for kind, note in _NOTES.items() if any(r["type"] == kind for r in rows)
    )
    paid = {abs(Decimal(row["amount"] or 0)) for row in rows if row["type"] == "DIVIDEND_PAYOUT"}
    for row in rows:
        if row["type"] == "DIVIDEND_REVERSAL" and (amount := abs(Decimal(row["amount"]))) not in paid:
            yield (
                f"{_title(scheme)} takes back a dividend of {grouped(amount, 2)} on {row['date']}, and shows none "
                "of that amount. Income may be overstated: add the CAS that shows it paid."
            )


def _questions(scheme: Row) -> Iterator[str]:
    """One for each unfamiliar wording, less the figures that differ from row to row."""
    unknown: dict[str, list[Row]] = {}
    for row in scheme["transactions"]:
        if row["type"] == UNKNOWN and (text := row.get("description")):
            wording = re.sub(r"(?<=[a-z]) [0-9].*", "", words(text))
            unknown.setdefault(wording, []).append(row)
    for wording, rows in unknown.items():
        yield (
            f"{_title(scheme)} has {counted(len(rows), 'row')} worded {quoted(rows[0]['description'])}, from "
            f"{rows[0]['date']}. What is that? Until you say, it is no trade or income, and its units have no cost "
            f'or gain. In pfetl.toml, under [files."*.pdf".wordings], set "{wording}" to "purchase", "sale", '
            '"switch", "transfer", "merger", "bonus", "dividend", "reversal" or "note".'
        )


def _day(text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return datetime.strptime(text, "%d-%b-%Y").date()
