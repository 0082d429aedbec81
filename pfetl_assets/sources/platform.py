"""What the module of a broker, a fund platform or a retirement scheme declares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import polars as pl

from pfetl_assets.sources.common import Bronze
from pfetl_assets.sources.document import RawFile, Source
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.tabular.layout import Layout

Reader = Callable[[RawFile], Reading | None]  # None if the file is not of its kind
Adapter = Callable[[Bronze], pl.DataFrame]
GainAdapter = Callable[[Bronze, pl.DataFrame], pl.DataFrame]  # also given w_Instrument_References


@dataclass(frozen=True, kw_only=True)
class Platform:
    name: str
    tables: tuple[str, ...]  # the Bronze datasets that its adapters read, beside r_Statements

    # Recognising and reading its files
    sources: tuple[Source, ...] = ()  # those that their header identifies
    readers: tuple[Reader, ...] = ()  # those that are more than a table
    gain_layouts: tuple[Layout, ...] = ()  # a file with one of these is read for its sold lots alone
    repeating_sheets: tuple[str, ...] = ()  # skipped, unless saved alone
    refusals: Mapping[tuple[str, ...], str] = field(default_factory=dict)  # a useless report's headers: why

    # Adapting Bronze tables to the rows of `sources.common`
    orders: tuple[Adapter, ...] = ()
    derivatives: tuple[Adapter, ...] = ()
    cash: tuple[Adapter, ...] = ()
    holdings: tuple[Adapter, ...] = ()
    retirement: tuple[Adapter, ...] = ()
    gains: tuple[GainAdapter, ...] = ()
    other_sales: tuple[Adapter, ...] = ()  # sold lots in any other statement, as `GAIN` rows
    with_accounts: Callable[[pl.DataFrame], pl.DataFrame] | None = None  # fills those that r_Statements lacks

    # What its files mean
    holdings_kinds: tuple[str, ...] = ()  # kinds of file that state all that an account holds
    share_gain_kinds: tuple[str, ...] = ()  # kinds that report capital gains
    fund_gain_kinds: tuple[str, ...] = ()  # the same, for funds alone, whose orders round their units
    off_exchange_sources: tuple[str, ...] = ()  # sources of rows whose ISINs say nothing of being listed
    tracker_sources: tuple[str, ...] = ()  # sources that repeat orders which were placed elsewhere
