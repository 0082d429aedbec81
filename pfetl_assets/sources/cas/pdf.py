"""Turns a CAS PDF into JSON that holds no name, address, phone number or whole PAN."""

import io
import json
import re
from typing import TYPE_CHECKING, Any

from pfetl_assets.privacy import masked, pan_account
from pfetl_assets.sources.model import Rejected, Unrecognised

if TYPE_CHECKING:
    from casparser.types import CASData, Folio, Scheme

# The control plane keeps this JSON in the place of a password, so its layout must stay readable for ever.
MARK = b"pfetl parsed CAS 1\n"
_REMEDY = "Request a detailed CAS from camsonline.com or mfs.kfintech.com, and add it as it arrives."
_UNDONE = re.compile(r"revers|reject", re.IGNORECASE)


def parsed(content: bytes, password: str) -> bytes | None:
    """None if the password is wrong."""
    import casparser
    from casparser.exceptions import IncorrectPasswordError
    from casparser.types import CASData, NSDLCASData

    try:
        data = casparser.read_cas_pdf(io.BytesIO(content), password)
    except IncorrectPasswordError:
        return None
    except Exception as error:  # noqa: BLE001 - damage surfaces as any error, whose text might quote a name
        if "identify the CAS issuer" in str(error):
            raise Unrecognised(
                "It is a PDF, but no CAS from CAMS or KFintech. Download the report as a workbook or CSV instead."
            ) from None
        raise Unrecognised(f"The PDF is cut or corrupt, or no CAS that can be read. {_REMEDY}") from None
    if isinstance(data, NSDLCASData):
        raise Rejected(
            f"It is a depository's CAS, from NSDL or CDSL, which has no purchase history. {_REMEDY}"
        )
    assert isinstance(data, CASData)
    return impersonal(data)


def impersonal(data: "CASData") -> bytes:
    statement = {
        "registrar": str(getattr(data.file_type, "value", data.file_type)).lower(),
        "is_detailed": data.cas_type == "DETAILED",
        "period": [data.statement_period.from_, data.statement_period.to],
        "schemes": [_scheme(folio, scheme) for folio in data.folios for scheme in folio.schemes],
        "warnings": [_without_quotation(warning) for warning in data.parse_warnings],
    }
    return MARK + json.dumps(statement, default=str).encode()


def _scheme(folio: "Folio", scheme: "Scheme") -> dict[str, Any]:
    """Descriptions are left out, for they can name a person or a bank account."""
    pan = (folio.PAN or "").strip()
    return {
        "account": pan_account(pan) if pan else None,
        "folio": re.sub(r"\s", "", folio.folio).removesuffix("/0"),
        "scheme": masked(scheme.scheme),
        **scheme.model_dump(include={"isin", "open", "close", "valuation"}),
        "transactions": [
            row.model_dump(include={"date", "amount", "units", "nav", "gift_folio"})
            | {"type": row.type.value, "says_undone": bool(_UNDONE.search(row.description))}
            for row in scheme.transactions
        ],
    }


def _without_quotation(warning: str) -> str:
    """A warning about a header ends by quoting it, and the holder's name can be there."""
    return masked(re.split(r""": ['"]""", warning)[0] if "header" in warning else warning)
