"""Reads `pfetl.toml`."""

import json
import re
import tomllib
from decimal import Decimal
from pathlib import Path

from pydantic import ValidationError

from pfetl_assets import limits
from pfetl_assets.errors import UsageError
from pfetl_assets.settings.model import Settings
from pfetl_assets.settings.section import faults_of


def load_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    if path.stat().st_size > limits.CONFIG_BYTES:
        raise UsageError(
            f"{path.name} is larger than {limits.CONFIG_BYTES >> 20} MB, which no settings need."
        )
    try:
        return Settings.model_validate(tomllib.loads(_decoded(path.read_bytes()), parse_float=Decimal))
    except UnicodeDecodeError as error:
        raise UsageError(f"{path.name} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path.name} is not valid TOML: {error}") from error
    except RecursionError:
        raise UsageError(f"{path.name} is nested too deeply to be settings.") from None
    except ValidationError as error:
        raise UsageError("\n".join(f"{path.name}: {fault}" for fault in faults_of(error))) from error


def _decoded(content: bytes) -> str:
    """Notepad adds a byte-order mark, and PowerShell writes UTF-16."""
    text = content.decode(json.detect_encoding(content))
    # Lines copied from a web page have no-break spaces around the equals sign or before the key.
    return re.sub(
        r'(?m)^[^"\'\n]*', lambda bare: bare[0].replace("\u00a0", " "), re.sub(r"\r\n?", "\n", text)
    )
