"""The consolidated account statements of NSDL and CDSL: what every demat account and folio held on one day."""

import json
import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import polars as pl

from pfetl_assets.decimals import ZERO
from pfetl_assets.privacy import masked
from pfetl_assets.sources import retirement
from pfetl_assets.sources.model import ROW_PROVENANCE, Reading, Rejected, Versioning
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.totals import agreed, disagreement

if TYPE_CHECKING:
    from casparser.types import DematAccount, NSDLCASData

# The control plane keeps this JSON in the place of a password, so its layout must stay readable for ever.
MARK = b"pfetl parsed depository CAS 1\n"
Holding = dict[str, Any]
_FOLIOS = "Mutual Fund Folios"  # casparser's name for the funds that are in no demat account
_REMEDY = "Part of it was not read. Use the broker's own holdings statement instead."
_HELD = ("_account", "isin", "name", "quantity", "price", "value")
_IN_FOLIOS = ("_account", "folio", "isin", "scheme", "type", "date", "nav", "nav_date", "balance")


def impersonal(data: "NSDLCASData") -> bytes:
    """With no holder's name or PAN, and only the last four digits of each account's number."""
    statement = {
        "depository": str(data.file_type).lower().rpartition(".")[2],
        "day": data.statement_period.to,
        "accounts": [
            {"name": _name(account), "value": account.balance, "holdings": list(_holdings(account))}
            for account in data.accounts
        ],
        "nps": data.nps
        and data.nps.model_dump(include={"value", "schemes"}) | {"pran": (data.nps.pran or "")[-4:]},
        "warnings": list(map(masked, data.parse_warnings)),
    }
    return MARK + json.dumps(statement, default=str).encode()


def _name(account: "DematAccount") -> str:
    """`ZERODHA BROKING LIMITED` gives `Zerodha Broking demat 1234`."""
    if account.type == _FOLIOS:
        return _FOLIOS
    participant = re.sub(r"(?i)\s+(private|pvt|limited|ltd)\b.*", "", account.name).title()
    return f"{participant} demat {(account.client_id or '')[-4:]}".strip()


def _holdings(account: "DematAccount") -> Iterator[Holding]:
    figures = [
        *((each, each.num_shares, each.price) for each in account.equities),
        *((each, each.balance, each.nav) for each in account.mutual_funds),
        *((each, each.num_bonds, each.market_price) for each in account.bonds),
    ]
    for each, quantity, price in figures:
        named = {name: getattr(each, name, None) for name in ("isin", "name", "value", "folio")}
        yield named | {"quantity": quantity, "price": price}


def read_depository(content: bytes) -> Reading:
    statement = json.loads(content.removeprefix(MARK))
    if not (day := read_day(statement["day"], "dmy")):
        raise Rejected(f"Its date cannot be read. {_REMEDY}")
    for account in statement["accounts"]:
        _check(account)
    rows = [
        each | {"_account": account["name"]}
        for account in statement["accounts"]
        for each in account["holdings"]
    ]
    rows = [row | {"_source_row": number, "_date": day} for number, row in enumerate(rows, start=1)]
    folios = [_as_summary(row) for row in rows if row["_account"] == _FOLIOS]
    tables = {
        "depository_holdings_raw": _frame([row for row in rows if row["_account"] != _FOLIOS], _HELD),
        "cas_raw": _frame(folios, _IN_FOLIOS),
    }
    if nps := statement["nps"]:
        tables["nps_raw"] = _pension(nps, day, len(rows) + 1)
    return Reading(
        f"{statement['depository']}_cas",
        Versioning.EXPORT,
        tables,
        " ".join(sorted(each["name"][-4:] for each in statement["accounts"] if each["name"] != _FOLIOS))
        or None,
        (day, day),
        day,
        warnings=tuple(f"The CAS parser reports: {warning}" for warning in statement["warnings"]),
        proof="Proved by each holding's value and each account's total.",
    )


def _check(account: dict[str, Any]) -> None:
    """casparser skips a row that it cannot read, and may take one column for another."""
    values = [Decimal(each["value"]) for each in account["holdings"]]
    if agreed(values, [stated := Decimal(account["value"])]) is None:
        raise Rejected(
            f"{disagreement('value', values, 'the summary of ' + account['name'], stated)} {_REMEDY}"
        )
    for each, value in zip(account["holdings"], values, strict=True):
        quantity, price = Decimal(each["quantity"]), Decimal(each["price"] or 0)
        if price and agreed([quantity * price], [value], quantity / 200 + price / 2000) is None:
            raise Rejected(f"The units and price of {each['isin']} miss its value. {_REMEDY}")


def _as_summary(row: Holding) -> Holding:
    """A folio, as a registrar's summary gives it."""
    folio, day = re.sub(r"\s", "", row["folio"] or "").removesuffix("/0"), str(row["_date"])
    closing = {
        "type": "CLOSING",
        "date": day,
        "nav": row["price"],
        "nav_date": day,
        "balance": row["quantity"],
    }
    return (
        row | closing | {"_account": None, "folio": folio or "unknown", "scheme": row["name"] or row["isin"]}
    )


def _frame(rows: list[Holding], columns: tuple[str, ...]) -> pl.DataFrame:
    schema = dict.fromkeys(columns, pl.String()) | dict(ROW_PROVENANCE)
    return pl.DataFrame([[row.get(name) for name in schema] for row in rows], schema, orient="row")


def _pension(nps: dict[str, Any], day: date, row: int) -> pl.DataFrame:
    """Each tier is an account."""
    frames = []
    for tier, name in ((False, "NPS"), (True, "NPS Tier II")):
        lines = [
            retirement.Line(row, day, "holding", each["scheme"])._replace(
                amount=Decimal(each["value"]), units=Decimal(each["units"]), nav=Decimal(each["nav"])
            )
            for each in nps["schemes"]
            if (each["tier"] == "II") == tier
        ]
        total = sum((line.amount or ZERO for line in lines), ZERO)
        value = [retirement.Line(row, day, "value", amount=total)] if lines else []
        account = " ".join(filter(None, (name, nps["pran"] if nps["pran"].isdigit() else None)))
        frames.append(retirement.frame_of([*value, *lines]).with_columns(_account=pl.lit(account)))
    values = [Decimal(each["value"]) for each in nps["schemes"]]
    if agreed(values, [stated := Decimal(nps["value"])]) is None:
        raise Rejected(f"{disagreement('value', values, 'the NPS total', stated)} {_REMEDY}")
    return pl.concat(frames)
