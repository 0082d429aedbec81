"""Turns a CAS PDF into JSON that holds no holder's name, address, phone number or whole PAN."""

import io
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from pfetl_assets.privacy import HIDDEN, masked, pan_account
from pfetl_assets.sources.cas import depository
from pfetl_assets.sources.cas.checks import printed_facts
from pfetl_assets.sources.model import Unrecognised

if TYPE_CHECKING:
    from casparser.types import CASData, Folio, Scheme

# The control plane keeps this JSON in the place of a password, so its layout must stay readable for ever.
MARK = b"pfetl parsed CAS 1\n"
_REMEDY = "Request a detailed CAS from camsonline.com or mfs.kfintech.com, and add it as it arrives."
# An address to mail or pay, and all but the end of a long number.
_PRIVATE = r"\S+@(?!Rs\b|INR\b)[A-Za-z]\S*|\d{2,}(?=\d{4})"


def parsed(content: bytes, password: str) -> bytes | None:
    """None if the password is wrong."""
    import casparser
    from casparser.exceptions import IncorrectPasswordError
    from casparser.types import CASData, NSDLCASData

    try:
        data = casparser.read_cas_pdf(io.BytesIO(content), password)
        pages = _lines(content, password) if isinstance(data, CASData) else []
    except IncorrectPasswordError:
        return None
    except Exception as error:  # noqa: BLE001 - damage surfaces as any error, whose text might quote a name
        if "identify the CAS issuer" in str(error):
            raise Unrecognised(
                "It is a PDF, but no CAS. Download the report as a workbook or CSV instead."
            ) from None
        raise Unrecognised(f"The PDF is cut or corrupt, or no CAS that can be read. {_REMEDY}") from None
    if isinstance(data, NSDLCASData):
        return depository.impersonal(data)
    assert isinstance(data, CASData)
    return impersonal(data, pages)


def is_outdated(kept: bytes) -> bool:
    """Whether it is a CAS that an earlier version stored, without its descriptions, page numbers and total."""
    return kept.startswith(MARK) and "printed" not in json.loads(kept.removeprefix(MARK))


def _lines(content: bytes, password: str) -> list[list[str]]:
    """Each page's lines as the parser sees them, for it reports neither page numbers nor totals."""
    from casparser.parsers.extract import extract_pages
    from pypdfium2 import PdfDocument

    with closing(PdfDocument(content, password=password)) as document:
        return [[line.text for line in page.lines] for page in extract_pages("", password, _doc=document)]


def impersonal(data: "CASData", pages: Sequence[Sequence[str]] = ()) -> bytes:
    is_detailed = data.cas_type == "DETAILED"
    statement = {
        "registrar": str(getattr(data.file_type, "value", data.file_type)).lower(),
        "is_detailed": is_detailed,
        "printed": printed_facts(pages, is_detailed=is_detailed),
        "period": [data.statement_period.from_, data.statement_period.to],
        "schemes": [
            _scheme(folio, scheme, data.investor_info.name)
            for folio in data.folios
            for scheme in folio.schemes
        ],
        "warnings": [_without_quotation(warning) for warning in data.parse_warnings],
    }
    return MARK + json.dumps(statement, default=str).encode()


def _scheme(folio: "Folio", scheme: "Scheme", investor: str) -> dict[str, Any]:
    """A row with no figure notes a new address, bank or nominee, so its description is left out."""
    names = [investor, folio.name or "", *scheme.nominees]
    pan = (folio.PAN or "").strip()
    return {
        "account": pan_account(pan) if pan else None,
        "folio": re.sub(r"\s", "", folio.folio).removesuffix("/0"),
        "scheme": masked(scheme.scheme),
        **scheme.model_dump(include={"isin", "open", "close", "valuation"}),
        "transactions": [
            row.model_dump(include={"date", "amount", "units", "nav", "gift_folio"})
            | {"description": _without_names(row.description, names) if row.units or row.amount else ""}
            for row in scheme.transactions
        ],
    }


def _without_names(description: str, names: Iterable[str]) -> str:
    known = [
        r"(?<!\w)" + r"\s*".join(map(re.escape, name.split())) + r"(?!\w)" for name in names if name.strip()
    ]
    return re.sub("|".join([*known, _PRIVATE]), HIDDEN, masked(description), flags=re.IGNORECASE)


def _without_quotation(warning: str) -> str:
    """A warning about a header ends by quoting it, and the holder's name can be there."""
    return masked(re.split(r""": ['"]""", warning)[0] if "header" in warning else warning)
