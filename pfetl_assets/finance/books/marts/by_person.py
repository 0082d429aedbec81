"""The household's figures for each person, by their shares of each account."""

import polars as pl

from pfetl_assets.decimals import NO_MONEY, ZERO
from pfetl_assets.finance.books.marts.facts import categorised
from pfetl_assets.finance.books.marts.monthly_flows import CATEGORY, MONTH
from pfetl_assets.finance.books.marts.wealth import WORTH
from pfetl_assets.finance.people import shared_out


def wealth_by_person(wealth_asset_breakdown: pl.DataFrame, d_account_owner: pl.DataFrame) -> pl.DataFrame:
    accounts = wealth_asset_breakdown.with_columns(person=pl.lit(None, pl.String))
    amounts = ("closing_balance", "market_value", "foreign_exposure")
    return shared_out(accounts, d_account_owner, amounts).sort("month", "person", "account")


def cash_flow_by_person(f_journal: pl.DataFrame, d_account_owner: pl.DataFrame) -> pl.DataFrame:
    postings = pl.concat(
        categorised(f_journal, side).with_columns(side=pl.lit(side)) for side in ("income", "expense")
    )
    return (
        shared_out(
            postings.select("date", "account", "person", "side", *CATEGORY, "amount"),
            d_account_owner,
            ["amount"],
        )
        .group_by(MONTH, "person", "side", *CATEGORY)
        .agg(pl.col("amount").sum())
        .sort("month", "person", "side", *CATEGORY)
    )


def monthly_by_person(
    core_monthly_fact: pl.DataFrame, wealth_by_person: pl.DataFrame, cashflow_by_person: pl.DataFrame
) -> pl.DataFrame:
    people = pl.concat([wealth_by_person["person"], cashflow_by_person["person"]]).unique().to_frame()
    flows = cashflow_by_person.group_by("month", "person").agg(
        pl.col("amount").filter(side=side).sum().alias(side) for side in ("income", "expense")
    )
    worth = wealth_by_person.group_by("month", "person").agg(**WORTH, has_accounts=True)
    return (
        core_monthly_fact.select(
            "month", "closing_date", "fy", "is_provisional", is_known=pl.col("income").is_not_null()
        )
        .join(people, how="cross")
        .join(flows, ["month", "person"], "left")
        .join(worth, ["month", "person"], "left")
        .with_columns(
            pl.when("is_known").then(pl.col("income", "expense").fill_null(ZERO)),
            *(pl.when("has_accounts").then(name).otherwise(NO_MONEY).alias(name) for name in WORTH),
        )
        .with_columns(savings=pl.col("income") - pl.col("expense"))
        .sort("month", "person")
    )
