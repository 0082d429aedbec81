"""The income, and the tax already paid, that the journal holds."""

import polars as pl

from pfetl_assets.decimals import NO_MONEY
from pfetl_assets.finance.books.marts.facts import categorised
from pfetl_assets.finance.books.model import PAID_INTO_FUNDS
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.people import shared_out
from pfetl_assets.sources.common import PROVENANCE

_CATEGORY = ["category", "subcategory"]
_OWN_NAME = "Advance tax and TDS"  # the category of every such payment in a statement, which so says nothing


def booked_events(
    journal: pl.DataFrame, income_traits: pl.DataFrame, expense_traits: pl.DataFrame, owners: pl.DataFrame
) -> pl.DataFrame:
    """Tax already paid is entered as negative income or as an expense. Gains are taxed from the lots.

    What a broker paid is taxed from its own file, and a credit that nothing explains waits until it is.
    """
    explained = journal.filter(
        pl.col("isin").is_null(),
        pl.col("rule") != "unexplained",
        pl.col("source") != "trades",
        pl.col("account") != PAID_INTO_FUNDS.name,  # gross pay has it
    )
    income = categorised(explained, "income").join(income_traits, on=_CATEGORY, maintain_order="left")
    payments = categorised(explained, "expense").join(
        expense_traits.filter("is_tax_credit"), on=_CATEGORY, maintain_order="left"
    )
    paid = payments.with_columns(-pl.col("amount"), tax_head=pl.lit("tax_credit"))
    is_credit = pl.col("tax_head") == "tax_credit"
    is_taxed = ~pl.col("tax_head").is_in(["tax_credit", "exempt", "capital_gains"])
    year_before = pl.when(item="self_assessment_tax").then(pl.col("date").dt.offset_by("-1y"))
    return (
        pl.concat([income, paid], how="diagonal_relaxed")
        .pipe(shared_out, owners, ["amount"])
        .with_columns(item=pl.when(is_credit).then(_payment()).when(is_taxed).then(_income()))
        .select(
            *("date", "person", "account", "item", "payee", *PROVENANCE),
            fy=fy(pl.coalesce(year_before, "date")),
            source=pl.lit("ledger"),
            head=pl.when(is_credit).then(pl.coalesce("credit_head", "tax_head")).otherwise("tax_head"),
            description=pl.concat_str(_CATEGORY, separator=" / "),
            rule=pl.format("ledger_{}", "tax_head"),
            amount=pl.when(is_credit).then(NO_MONEY).otherwise("amount"),
            taxable_amount=pl.when(is_taxed).then("amount").otherwise(NO_MONEY),
            tax_credit=pl.when(is_credit).then(-pl.col("amount")),
            status=pl.lit("complete"),
        )
    )


def _says(words: str) -> pl.Expr:
    text = pl.concat_str(
        pl.col("subcategory").replace(_OWN_NAME, ""), "note", separator=" ", ignore_nulls=True
    )
    return text.str.contains(rf"(?i)\b({words})")


def first_of(**fits: pl.Expr) -> pl.Expr:
    """The name of the first condition that holds."""
    return pl.coalesce(pl.when(holds).then(pl.lit(name)) for name, holds in fits.items())


def _payment() -> pl.Expr:
    """A challan that does not say what it is for is last year's tax until August, but for June's instalment."""
    month, day = pl.col("date").dt.month(), pl.col("date").dt.day()
    return first_of(
        tcs=_says(r"tcs\b"),
        tds=_says(r"tds\b|tax (deducted|recover)|withh"),
        self_assessment_tax=_says(r"self.?(ass|asst)")
        | (~_says(r"adv") & month.is_between(4, 8) & ~((month == 6) & (day <= 15))),
        advance_tax=pl.lit(True),
    )


def _income() -> pl.Expr:
    head, is_interest = pl.col("tax_head"), pl.col("is_interest")
    return first_of(
        salary=head == "salary",
        rent_received=head == "house_property",
        business_income=head == "business",
        dividends=pl.col("is_dividend"),
        deposit_interest=is_interest & _says(r"deposits?\b|[fr]ds?\b"),
        savings_interest=is_interest & (_says(r"savings?\b|sb\b|bank") | (pl.col("source") == "statement")),
        other_interest=is_interest,
        other_income=pl.lit(True),
    )
