"""Every amount of a return once, with its source.

One receipt may be in the income file, Form 16, Form 26AS, twice in AIS, and in the books. For each item:

1. The income file overrides everything else.
2. For each payer, the best document counts.
3. The books add only what they show beyond the documents, and nothing to an item that Form 16 states.

AIS has 10,000 of interest from one bank, and the books 9,000 from it and 500 from another: 10,500 counts.
"""

from datetime import date

import polars as pl

from pfetl_assets.decimals import MONEY, NO_MONEY
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.finance.tax.income import inferred, items
from pfetl_assets.finance.tax.income.items import (
    AIS,
    BOOKS,
    DEPARTMENT,
    FORM_16,
    FORM_26AS,
    INCOME_FILE,
    PROJECTED,
)
from pfetl_assets.finance.tax.income.payers import UNNAMED, payer_keys

YEAR = ["person", "fy"]
# Sources divide these differently, so each is compared as one.
_FAMILIES = dict.fromkeys(items.INTEREST, "interest") | {"buyback_dividend": "dividends"}
_FAMILY = [*YEAR, "family"]
_PAYER = [*_FAMILY, "payer_key"]
_SOURCE = pl.col("source")
_IS_INFERRED = _SOURCE.is_in([BOOKS, PROJECTED])
_SAME_PAYMENT_DAYS = 7


def tax_items(
    f_stated_income: pl.DataFrame,
    f_tax_events: pl.DataFrame,
    f_journal: pl.DataFrame,
    f_retirement_entries: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_account_owner: pl.DataFrame,
    d_currency: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    booked = inferred.from_events(f_tax_events)
    parts = [
        *_stated(f_stated_income),
        _in_the_departments_year(booked, f_stated_income),
        inferred.projected_pay(booked, as_of),
        inferred.deductions(f_journal, f_retirement_entries, d_investment_master, d_account_owner),
    ]
    rows = pl.concat(parts, how="diagonal_relaxed").filter(base_currency(d_currency) == RUPEE)
    ordered = rows.with_columns(pl.col("amount").cast(MONEY)).sort(
        *YEAR, "item", "source", "date", "_artifact_id", "_source_row", "payer", "amount", nulls_last=True
    )
    return _counted(_keyed(ordered))


def _stated(stated: pl.DataFrame) -> list[pl.DataFrame]:
    """Tax deducted is an item of its own, `on` the income that it came off."""
    item = pl.col("item")
    credits = stated.filter(pl.col("tds") != 0).with_columns(
        item=pl.when(item == "tcs").then("item").otherwise(pl.lit("tds")),
        on=item.replace(_FAMILIES),
        amount="tds",
    )
    is_base_of_tcs = (item == "tcs") & (_SOURCE != INCOME_FILE)
    return [stated.filter(~item.is_in([*items.GAINS, items.SALE]), ~is_base_of_tcs), credits]


def _in_the_departments_year(booked: pl.DataFrame, stated: pl.DataFrame) -> pl.DataFrame:
    """A challan's own record says which year it was for, where a statement only suggests it."""
    challans = (
        stated.filter(pl.col("item").is_in(items.PAYMENTS))
        .drop_nulls("date")
        .select("person", "amount", "date", for_year="fy", paid_as="item")
    )
    found = booked.sort("date").join_asof(
        challans.with_columns(pl.col("amount").cast(booked["amount"].dtype)).sort("date"),
        on="date",
        by=["person", "amount"],
        strategy="nearest",
        tolerance=f"{_SAME_PAYMENT_DAYS}d",
        check_sortedness=False,
    )
    is_same = pl.col("item").is_in(items.PAYMENTS) & pl.col("for_year").is_not_null()
    return found.with_columns(
        fy=pl.when(is_same).then("for_year").otherwise("fy"),
        item=pl.when(is_same).then("paid_as").otherwise("item"),
    )


def _keyed(rows: pl.DataFrame) -> pl.DataFrame:
    """An employer is known by its TAN, and a challan by its amount."""
    family = pl.concat_str(pl.col("item").replace(_FAMILIES), "on", separator=" on ", ignore_nulls=True)
    is_bank, payer = pl.col("family").str.ends_with("interest"), pl.col("payer")
    rows = rows.with_columns(family=family)
    banks, others = (
        payer.replace_strict(
            payer_keys(rows.filter(is_bank == wanted)["payer"].drop_nulls().unique(), are_banks=wanted),
            default=None,
            return_dtype=pl.String,
        )
        for wanted in (True, False)
    )
    key = pl.coalesce(
        pl.when(pl.col("item").is_in(items.PAYMENTS)).then(pl.col("amount").cast(pl.String)),
        pl.when(pl.col("family").str.ends_with("salary")).then("tan"),
        pl.when(is_bank).then(banks).otherwise(others),
    )
    return rows.with_columns(payer_key=key.replace("", None).fill_null(UNNAMED))


def _counted(rows: pl.DataFrame) -> pl.DataFrame:
    """Adds `counted`: the part of each row's amount that enters the computation."""

    def states(*sources: str) -> pl.Expr:
        return _SOURCE.is_in(sources).any()

    item, is_credit = pl.col("item"), pl.col("item").is_in(["tds", "tcs"])
    is_overridden = (_SOURCE != INCOME_FILE) & (
        states(INCOME_FILE).over(*YEAR, "item", "on")
        | ((_SOURCE == INCOME_FILE) & pl.col("on").is_null()).any().over(*YEAR, "item")
    )
    # Credit is given for what the deductor reported, and an employer's NPS only off gross pay.
    yields = (
        states(FORM_16).over(_FAMILY)
        | (is_credit & states(*DEPARTMENT).over(YEAR))
        | ((item == "employer_nps") & ~((item == "salary") & ~_IS_INFERRED).any().over(YEAR))
    )
    rows = rows.with_columns(is_open=~is_overridden & ~(_IS_INFERRED & yields) & (item != items.UNCLASSIFIED))
    documented = pl.when(
        (_SOURCE == INCOME_FILE) | _is_best_document(), pl.col("is_open") | (_SOURCE == INCOME_FILE)
    ).then("amount")
    return _with_books(rows.with_columns(counted=documented.otherwise(NO_MONEY)))


def _is_best_document() -> pl.Expr:
    """Form 16 knows salary best, and Form 26AS tax deducted. Of the rest, the largest figure is the whole one."""
    is_document = _SOURCE.is_in([FORM_16, *DEPARTMENT]) & pl.col("is_open")
    # A bank reports interest under TDS and SFT, and only the second has its savings accounts.
    report = pl.concat_str(
        "source", pl.col("code").str.extract(r"^(TDS-Ann|SFT|Part [AB])"), ignore_nulls=True
    )
    is_credit = pl.col("item").is_in(["tds", "tcs"])
    rank = (
        pl.when(is_credit)
        .then(_SOURCE.replace_strict({FORM_26AS: 2, AIS: 1}, default=0))
        .otherwise((pl.col("code") == "Part B").fill_null(False).cast(pl.Int64))
    )
    total = pl.col("amount").filter(is_document).sum().over(*_PAYER, report)
    order = pl.struct(
        is_document.alias("a"),
        rank.alias("b"),
        total.alias("c"),
        (_SOURCE == AIS).alias("d"),
        report.alias("e"),
    )
    return is_document & (order.rank("dense").over(_PAYER) == order.rank("dense").max().over(_PAYER))


def _with_books(rows: pl.DataFrame) -> pl.DataFrame:
    """Payers that only one side names may be one under two names, so those are netted together."""
    is_booked = _IS_INFERRED & pl.col("is_open")
    is_document = _SOURCE.is_in([FORM_16, *DEPARTMENT])
    has_both = (is_booked.any() & is_document.any()).over(_PAYER) | pl.col("item").is_in(items.PAYMENTS)
    group = [*_FAMILY, pl.when(has_both).then("payer_key")]
    covered = pl.col("counted").filter(is_document).sum().over(group)
    booked = pl.when(is_booked).then("amount").otherwise(NO_MONEY)

    def beyond(so_far: pl.Expr) -> pl.Expr:
        return pl.when(covered == 0).then(so_far).otherwise((so_far - covered).clip(lower_bound=0))

    so_far = booked.cum_sum().over(group)
    return rows.with_columns(
        counted=pl.when(is_booked).then(beyond(so_far) - beyond(so_far - booked)).otherwise("counted")
    )
