"""What every op needs: its dates, and the type of an asset that is not stored."""

from datetime import date
from typing import Any

import dagster as dg

from pfetl_assets.errors import UsageError

NOTHING: Any = dg.Nothing  # the type of an asset that no IO manager stores


def configured_date(name: str, text: str | None) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise UsageError(f'{name} "{text}" is not a date. Write it as YYYY-MM-DD.') from None
