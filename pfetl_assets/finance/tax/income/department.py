"""AIS and Form 26AS against the household's own evidence. A mismatch is what brings a notice."""

import polars as pl

from pfetl_assets.finance.investments.instruments.listings import with_share
from pfetl_assets.finance.tax.income import items
from pfetl_assets.finance.tax.income.items import AIS, BOOKS, DEPARTMENT, FORM_16, INCOME_FILE
from pfetl_assets.finance.tax.income.payers import UNNAMED
from pfetl_assets.finance.tax.journal_income import first_of

_YEAR = ["person", "fy"]
_KEY = [*_YEAR, "family", "payer_key"]
_REPORTED = ("salary", "interest", "dividends", items.SALE, *items.PAYMENTS)  # what payers must report
_ROUNDING = 10


def department_lines(
    f_tax_items: pl.DataFrame, f_stated_income: pl.DataFrame, f_tax_events: pl.DataFrame
) -> pl.DataFrame:
    rows = pl.concat([f_tax_items, _sales(f_stated_income, f_tax_events)], how="diagonal_relaxed")
    line = [*_KEY, "source", pl.col("code").str.extract(r"^(TDS-Ann|SFT)").alias("report")]
    theirs = (
        rows.filter(pl.col("source").is_in(DEPARTMENT))
        .group_by(line)
        .agg(
            pl.col("payer").min(),
            code=pl.col("code").unique().sort().str.join(" "),
            stated=pl.col("amount").sum(),
        )
    )
    ours = _with_lone_payers(_ours(rows), theirs)
    withheld = (
        theirs.filter(pl.col("family").str.starts_with("tds on "))
        .group_by(*_YEAR, "payer_key", "source", pl.col("family").str.strip_prefix("tds on "))
        .agg(withheld=pl.col("stated").sum())
    )
    compared = theirs.join(ours.drop("payer"), _KEY, "left").join(withheld, [*_KEY, "source"], "left")
    unreported = (
        ours.join(theirs, _KEY, "anti")
        .filter(pl.col("family").is_in(_REPORTED) | pl.col("family").str.starts_with("tds"))
        .join(rows.filter(source=AIS).select(*_YEAR, "source").unique(), _YEAR)
    )
    gap, is_booked = pl.col("stated") - pl.col("ours"), pl.col("our_source") == BOOKS
    status = first_of(
        missing_here=pl.col("ours").is_null(),
        missing_there=pl.col("stated").is_null(),
        matched=(gap.abs() <= _ROUNDING) | (is_booked & ((gap - pl.col("withheld")).abs() <= _ROUNDING)),
        take_home=is_booked & (pl.col("family") == "salary") & (gap > 0),
        differs=pl.lit(True),
    )
    return (
        pl.concat([compared, unreported], how="diagonal_relaxed")
        .with_columns(status=status, difference=gap)
        .sort(*_KEY, "source", "code", nulls_last=True)
    )


def _sales(stated: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """By share. Depositories report deliveries in India, at an estimate of their price."""
    ours = events.filter(
        pl.col("term").ne_missing("intraday"), pl.col("isin").str.starts_with("IN"), source="disposal"
    ).select(
        "fy",
        "isin",
        person=pl.coalesce("holder", "person"),
        payer="description",
        amount="consideration",
        source=pl.lit(BOOKS),
    )
    rows = with_share(
        pl.concat([stated.filter(item=items.SALE), ours.filter(pl.col("amount") > 0)], how="diagonal_relaxed")
    )
    return rows.with_columns(
        item=pl.lit(items.SALE), family=pl.lit(items.SALE), payer_key=pl.coalesce("share", "payer")
    )


def _ours(rows: pl.DataFrame) -> pl.DataFrame:
    """For each family, the best of the household's own sources."""
    rank = pl.col("source").replace_strict({INCOME_FILE: 0, FORM_16: 1, BOOKS: 2}, default=None)
    own = rows.filter(
        rank == rank.min().over(*_YEAR, "family", pl.when(pl.col("family") == "interest").then("item"))
    )
    has_part_b = (pl.col("code") == "Part B").any().over(_KEY)
    return (
        own.filter(pl.col("code").ne_missing("Part A") | ~has_part_b)
        .group_by(_KEY)
        .agg(pl.col("payer").min(), ours=pl.col("amount").sum(), our_source=pl.col("source").max())
    )


def _with_lone_payers(ours: pl.DataFrame, theirs: pl.DataFrame) -> pl.DataFrame:
    """If just one of the department's payers is unmatched, an amount of ours that names none is that one's."""
    family = [*_YEAR, "family"]
    lone = (
        theirs.join(ours, _KEY, "anti")
        .group_by(family)
        .agg(pl.col("payer_key").unique())
        .filter(pl.col("payer_key").list.len() == 1)
    )
    is_nameless = (pl.col("payer_key") == UNNAMED) | (
        pl.col("family").str.ends_with("salary") & (pl.col("our_source") != FORM_16)
    )
    found = ours.join(lone.select(*family, lone=pl.col("payer_key").list.first()), family, "left")
    keyed = found.with_columns(payer_key=pl.coalesce(pl.when(is_nameless).then("lone"), "payer_key"))
    return keyed.group_by(_KEY).agg(pl.col("payer", "our_source").min(), pl.col("ours").sum())
