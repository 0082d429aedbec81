"""What the income file, Form 16, AIS and Form 26AS state, in one shape."""

import polars as pl

from pfetl_assets.decimals import wide
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.income import items
from pfetl_assets.reference.income_tax import rules_by_year
from pfetl_assets.settings import Settings
from pfetl_assets.settings.model import SELF
from pfetl_assets.sources.common import PROVENANCE, word
from pfetl_assets.wording import suggestion

_DOCUMENT = ("_account", "fy", "document")


def stated_income(
    r_manual_income: pl.DataFrame, r_tax_documents: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """Text for the gate."""
    rows = pl.concat(
        [_hand_kept(r_manual_income, settings), _documents(r_tax_documents, settings)], how="diagonal"
    )
    return rows.with_columns(
        has_rules=pl.col("fy").is_in(list(rules_by_year()))
        | pl.col("item").is_in(list(items.GAINS))
        | ~pl.struct("_artifact_id", "fy").is_first_distinct(),
    ).sort("fy", "person", "source", *PROVENANCE)


def _hand_kept(rows: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    people = {name.casefold(): name for name in (SELF, *settings.people)}
    item = word("item").str.replace_all(r"[^a-z0-9]+", "_").str.strip_chars("_")
    hints = {name: suggestion(name, items.ITEMS) for name in rows.select(item).to_series().drop_nulls()}
    return rows.select(
        *(*PROVENANCE, "payer", "date", "amount", "tds"),
        source=pl.lit(items.INCOME_FILE),
        fy=_financial_year(),
        person=pl.coalesce(word("person").replace_strict(people, default=None), "person"),
        is_listed=word("person").is_in(list(people)),
        item=item,
        is_item=item.is_in(items.ITEMS),
        has_sign=(wide("amount") >= 0) | item.is_in(items.MAY_BE_LOSSES),
        hint=item.replace_strict(hints, default="", return_dtype=pl.String),
    )


def _financial_year() -> pl.Expr:
    """`2025-26`, from that, `FY 2025-2026`, `25/26` or `AY 2026-27`. Other text stays, for the gate."""
    parts = (
        word("fy").str.extract_groups(r"^([fa])?\.?y?\.? ?(?:20)?(\d\d) ?[-/\u2013] ?(?:20)?(\d\d)$").struct
    )
    first, last = (parts[place].cast(pl.Int32) - parts[0].eq_missing("a").cast(pl.Int32) for place in (1, 2))
    return (
        pl.when(last == first + 1)
        .then(pl.format("{}-{}", first + 2000, last.cast(pl.String).str.zfill(2)))
        .otherwise("fy")
    )


def _documents(rows: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Of several downloads of one document, the one that reaches latest, and then the longest, counts whole."""
    ranked = rows.with_columns(
        account="_account",
        reaches=pl.col("_date").max().over("_artifact_id"),
        size=pl.len().over("_artifact_id"),
    )
    latest = (
        pl.col("_artifact_id").sort_by("issued_on", "reaches", "size", "_artifact_id").last().over(_DOCUMENT)
    )
    named = pl.col("_account").filter(pl.col("_account").str.starts_with("pan-"))
    return (
        ranked.filter(pl.col("_artifact_id") == latest)
        .with_columns(person=owner(settings))
        .with_columns(first_pan=named.min().over("person"))
        .select(
            *(
                *PROVENANCE,
                "source",
                "fy",
                "person",
                "account",
                "code",
                "item",
                "payer",
                "tan",
                "date",
                "isin",
                "amount",
                "tds",
            ),
            rival=pl.when(
                pl.col("account").str.starts_with("pan-"),
                pl.col("account") != pl.col("first_pan"),
                pl.col("_artifact_id").is_first_distinct(),
            ).then("first_pan"),
        )
    )
