"""The State Bank of India's daily card rates, where only the file's name says which currency is priced."""

import re
from dataclasses import replace

import polars as pl

from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import AccountName, Reading, Rejected
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.grid import quoted
from pfetl_assets.sources.tabular.layout import Cell, Layout

RATES = Layout(
    "sbi_rates_raw",
    "SBI's reference rates",
    required={"DATE": Cell.MOMENT, "TT BUY": Cell.NUMBER},
    optional={"TT SELL": Cell.NUMBER},
    day="date",
    unless=("Currency",),  # such a file may hold several
)
# The dollar's range in each year. One range for all years would let euros and francs through.
_DOLLAR = {2020: (69, 77), 2021: (71, 77), 2022: (73, 84), 2023: (80, 84), 2024: (82, 86), 2025: (83, 91)}
_DOLLAR |= {2026: (88, 98)}


def _stated_currency(document: Document) -> str | None:
    named = re.search(r"REFERENCE[ _-]RATES[ _-]([A-Z]{3})(?![A-Z])", document.name.upper())
    setting = (document.options.ticker or "").strip().upper()
    if setting and not re.fullmatch("[A-Z]{3}", setting):
        raise Rejected(f"Its ticker setting, {quoted(setting)}, is not a currency. Use a code such as USD.")
    if named and setting and named[1] != setting:
        raise Rejected(f"Its name says {named[1]}, but its ticker setting says {setting}. Make them agree.")
    return named[1] if named else setting or None


def _are_dollars(rows: pl.DataFrame) -> bool:
    rates = rows.select(pl.col("_date").dt.year(), rate=pl.col("tt_buy").cast(pl.Float64, strict=False))
    known = rates.drop_nulls().filter(pl.col("rate") > 0).rows()
    return bool(known) and all(
        year in _DOLLAR and _DOLLAR[year][0] <= rate <= _DOLLAR[year][1] for year, rate in known
    )


def _rates(document: Document) -> Reading:
    rows, currency = document.tables[RATES.table], _stated_currency(document)
    if currency is None:
        remedy = (
            "Name it like SBI_REFERENCE_RATES_USD.csv, or in pfetl.toml, "
            f'under [files.{quoted(document.name)}], set ticker = "USD" or another currency.'
        )
        if not _are_dollars(rows):
            raise Rejected(f"It does not say which currency its rates are for. {remedy}")
        document.warnings.append(f"It names no currency. Its rates look like USD, and are used so. {remedy}")
        currency = "USD"
    frame = rows.select(pl.lit(currency).alias("currency"), pl.all())
    return replace(
        replace(document, tables={RATES.table: frame}).as_history("sbi_rates", AccountName(currency)),
        latest=None,
    )


SOURCES = (Source((RATES,), _rates, LayoutHints(date_order="dmy")),)
