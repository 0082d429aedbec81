"""One module for each broker, fund platform and scheme. Each declares a `PLATFORM`, and is found by being here."""

from importlib import import_module
from pkgutil import iter_modules

import polars as pl

from pfetl_assets.sources.common import Bronze
from pfetl_assets.sources.platform import Platform

PLATFORMS: tuple[Platform, ...] = tuple(
    import_module(f"{__name__}.{module.name}").PLATFORM for module in iter_modules(__path__)
)
HOLDINGS_KINDS = [kind for each in PLATFORMS for kind in each.holdings_kinds]
FUND_GAIN_KINDS = [kind for each in PLATFORMS for kind in each.fund_gain_kinds]
GAIN_KINDS = [kind for each in PLATFORMS for kind in each.share_gain_kinds] + FUND_GAIN_KINDS
OFF_EXCHANGE_SOURCES = [source for each in PLATFORMS for source in each.off_exchange_sources]
TRACKER_SOURCES = [source for each in PLATFORMS for source in each.tracker_sources]


def in_use(bronze: Bronze) -> list[Platform]:
    """Those with rows in these tables. A household uses few, and adapting no rows takes as long as a hundred."""
    filled = {name for name, rows in bronze.items() if rows.height}
    return [platform for platform in PLATFORMS if filled.intersection(platform.tables)]


def with_accounts(r_statements: pl.DataFrame) -> pl.DataFrame:
    """Gives a file that names no account the one that its platform's other files imply."""
    for platform in PLATFORMS:
        if platform.with_accounts:
            r_statements = platform.with_accounts(r_statements)
    return r_statements
