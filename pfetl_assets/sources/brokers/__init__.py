"""One module for each broker. Each declares a `BROKER`, and is found by being here."""

from importlib import import_module
from pkgutil import iter_modules

import polars as pl

from pfetl_assets.sources.broker import Broker

BROKERS: tuple[Broker, ...] = tuple(
    import_module(f"{__name__}.{module.name}").BROKER for module in iter_modules(__path__)
)
HOLDINGS_KINDS = [kind for broker in BROKERS for kind in broker.holdings_kinds]
FUND_GAIN_KINDS = [kind for broker in BROKERS for kind in broker.fund_gain_kinds]
GAIN_KINDS = [kind for broker in BROKERS for kind in broker.share_gain_kinds] + FUND_GAIN_KINDS
OFF_EXCHANGE_SOURCES = [source for broker in BROKERS for source in broker.off_exchange_sources]


def with_accounts(r_statements: pl.DataFrame) -> pl.DataFrame:
    """Gives a file that names no account the one that its broker's other files imply."""
    for broker in BROKERS:
        if broker.with_accounts:
            r_statements = broker.with_accounts(r_statements)
    return r_statements
