"""The items that the books, the holdings and the retirement statements imply."""

from datetime import date

import polars as pl

from pfetl_assets.finance.books.broker_cash import BOUGHT
from pfetl_assets.finance.books.marts.facts import categorised
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.dates import fy, fy_start_year
from pfetl_assets.finance.people import shared_out
from pfetl_assets.finance.tax.income.items import BOOKS, PROJECTED
from pfetl_assets.finance.tax.journal_income import first_of
from pfetl_assets.sources.common import PROVENANCE

_COLUMNS = ("person", "date", "item", "payer", "amount", *PROVENANCE)
_HOME_LOAN = r"(?i)\b(home|hous(e|ing)|flat|hfc?|hfl)\b"
_HEALTH = r"(?i)health|mediclaim|medical|niva|bupa|cigna"
_LIFE = r"(?i)\b(lic|life|term (plan|insurance))\b"
_STILL_PAID_DAYS = 45


def from_events(f_tax_events: pl.DataFrame) -> pl.DataFrame:
    source, is_abroad = pl.col("source"), pl.col("currency") != RUPEE
    of_holdings = first_of(
        futures_and_options=source == "derivatives",
        foreign_interest=(source == "interest") & is_abroad,
        other_interest=source == "interest",
        buyback_dividend=pl.col("section") == "2(22)(f)",
        foreign_dividends=(source == "dividend") & is_abroad,
        dividends=source == "dividend",
    )
    is_from_bank = pl.col("item").is_in(["savings_interest", "deposit_interest", "tds"])
    return (
        f_tax_events.filter(pl.col("head") != "exempt")
        .select(
            *("person", "fy", "date", *PROVENANCE),
            item=pl.coalesce("item", of_holdings),
            payer=pl.when(source != "ledger")
            .then("description")
            .when(is_from_bank)
            .then("account")
            .otherwise("payee"),
            amount=pl.coalesce("tax_credit", "taxable_amount"),
            on=pl.when(item="tds").then(pl.when(head="salary").then("head").otherwise(pl.lit("interest"))),
            source=pl.lit(BOOKS),
        )
        .drop_nulls(["item", "amount"])
    )


def deductions(
    f_journal: pl.DataFrame,
    f_retirement_entries: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_account_owner: pl.DataFrame,
) -> pl.DataFrame:
    """Premiums, a home loan's interest and principal, and payments into schemes and tax-saving funds."""
    words = pl.concat_str("category", "subcategory", "payee", "note", separator=" ", ignore_nulls=True)
    is_premium = pl.concat_str("category", "subcategory").str.contains("(?i)insurance")
    spent = categorised(f_journal, "expense").with_columns(
        payer=pl.coalesce("loan", "payee"),
        item=first_of(
            home_loan_interest=pl.col("loan").str.contains(_HOME_LOAN)
            | (
                pl.col("subcategory").str.contains("(?i)interest")
                & pl.concat_str("category", "subcategory", separator=" ").str.contains(_HOME_LOAN)
            ),
            deduction_80d=is_premium & words.str.contains(_HEALTH),
            deduction_80c=is_premium & words.str.contains(_LIFE),
        ),
    )
    kind, account = pl.col("account_kind"), pl.col("account")
    elss = d_investment_master.filter("is_elss")["isin"].implode()
    saved = f_journal.filter(pl.col("amount") > 0, flow="transfer_in").with_columns(
        payer="account",
        item=first_of(
            deduction_80c=kind.is_in(["ppf", "sukanya"])
            | ((kind == "loan") & account.str.contains(_HOME_LOAN))
            | ((kind == "holdings") & pl.col("isin").is_in(elss) & (pl.col("reason") == BOUGHT)),
            deduction_80ccd_1b=(kind == "nps") & ~account.str.contains("Tier II"),
        ),
    )
    part, scheme = pl.col("part"), pl.col("scheme")
    from_pay = f_retirement_entries.filter("is_from_pay", kind="contribution").with_columns(
        payer="account",
        person=pl.lit(None, pl.String),
        item=first_of(
            deduction_80c=(scheme == "epf") & (part == "employee"),
            deduction_80ccd_1b=(scheme == "nps") & (part == "employee"),
            employer_nps=(scheme == "nps") & (part == "employer"),
        ),
    )
    rows = pl.concat(
        (each.drop_nulls("item").select("account", *_COLUMNS) for each in (spent, saved, from_pay)),
        how="vertical_relaxed",
    )
    return shared_out(rows, d_account_owner, ["amount"]).select(
        *_COLUMNS, fy=fy(pl.col("date")), source=pl.lit(BOOKS)
    )


def projected_pay(booked: pl.DataFrame, as_of: date) -> pl.DataFrame:
    """The running year's months to come, at the usual take-home pay, since they decide its rate."""
    last, year_end = pl.col("date").max(), date(fy_start_year(as_of) + 1, 3, 31)
    months = (
        booked.filter(item="salary", fy=fy(pl.lit(as_of)))
        .group_by("person", "fy", pl.col("date").dt.month_start().alias("month"))
        .agg(pl.col("amount").sum(), last)
    )
    left = (year_end.year - last.dt.year()) * 12 + 3 - last.dt.month().cast(pl.Int32)
    return (
        months.group_by("person", "fy")
        .agg(last, amount=pl.col("amount").sort().gather((pl.len() - 1) // 2).first() * left)
        .filter(
            (as_of - pl.col("date")).dt.total_days() <= _STILL_PAID_DAYS,
            pl.col("amount") > 0,
            as_of < year_end,
        )
        .with_columns(
            date=None, item=pl.lit("salary"), source=pl.lit(PROJECTED), payer=pl.lit("The months to come")
        )
    )
