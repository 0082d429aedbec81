"""The books as the page's script reads them: columns of whole numbers, with amounts in paise.

A text column is its distinct values and the steps between their numbers. Runs and sequences then compress to
almost nothing, which lets a lifetime's entries fit in one file.
"""

from typing import Any

import polars as pl

from pfetl_assets.finance.books.model import built_in_categories, category
from pfetl_assets.finance.books.review.guesses import with_finders
from pfetl_assets.finance.people import shared_out
from pfetl_assets.report.blocks import ENTRY_TAG
from pfetl_assets.report.published import Published

_POSTINGS = """SELECT entry, date, account, account_kind, other_account, amount, flow, payee, narration, note,
    person, reason, question, _artifact_id, _source_row FROM f_Journal
    ORDER BY date, min(rowid) OVER (PARTITION BY entry, date), rowid"""
_MONTHS = """SELECT NULL AS person, month, closing_date, fact.is_provisional, fact.income, fact.expense, assets,
        liabilities, net_worth_market, net_worth_book, net_worth_real, investment_gain, currency_gain, adjustments,
        invested, months_of_cover, emergency_fund_gap
    FROM Core_Monthly_Fact fact JOIN Wealth_Bridge USING (month, closing_date)
    LEFT JOIN (SELECT month, invested, months_of_cover FROM Cashflow_Efficiency_Analytics) USING (month)
    LEFT JOIN (SELECT month, emergency_fund_gap FROM Forecast_Budget_Variance) USING (month)
    UNION ALL BY NAME
    SELECT person, month, closing_date, is_provisional, income, expense, assets, liabilities, net_worth_market,
        net_worth_book FROM Core_By_Person
    ORDER BY month"""
_BALANCES = """SELECT month, account, whose.person, whose.market_value, valued_on
    FROM Wealth_By_Person whose JOIN Wealth_Asset_Breakdown USING (month, account)
    WHERE whose.market_value IS DISTINCT FROM 0"""
_SHARE = """SELECT month, NULL AS period_start, '{1}' AS name, 'month' AS per, {0}_budget AS budget,
    {0}_actual AS spent, {0}_carried AS carried, {0}_carried + {0}_variance AS remaining
    FROM Forecast_Budget_Variance"""
_BUDGETS = " UNION ALL ".join(
    [
        "SELECT month, period_start, name, per, budget, spent, carried, remaining FROM Forecast_Category_Limits",
        *(
            _SHARE.format(*part)
            for part in (("core", "Core spending"), ("other", "Other spending"), ("investment", "Investing"))
        ),
    ]
)


def postings_of(data: Published) -> pl.DataFrame:
    """Entry by entry, each with the numbers of its entry and of its source row."""
    place = pl.when(pl.col("_artifact_id").is_not_null()).then(pl.struct("_artifact_id", "_source_row"))
    return (
        data.frame(_POSTINGS)
        .with_row_index("posting")
        .with_columns(number=pl.struct("entry", "date").rle_id(), first=pl.col("posting").first().over(place))
        .with_columns(row=pl.col("first").rank("dense"))
    )


def books(data: Published, postings: pl.DataFrame) -> dict[str, Any]:
    accounts = data.frame("SELECT account, kind, side FROM d_Account")
    known = {
        category(side, name).name for side in ("income", "expense") for name in built_in_categories(side)
    }
    named = postings.select(
        "number", "row", "account", "other_account", "flow", "payee", "narration", "note", "reason"
    )
    return {
        "currency": data.money.currency,
        "people": data.choices[1:],
        "categories": sorted(
            known | set(accounts.filter(pl.col("side").is_in(["income", "expense"]))["account"])
        ),
        "tables": {
            "accounts": packed(accounts),
            "months": packed(data.frame(_MONTHS)),
            "balances": packed(data.frame(_BALANCES)),
            "budgets": packed(data.frame(_BUDGETS)),
            "corrections": packed(data.frame("SELECT date, amount, line_id FROM w_Corrections")),
            "stated": packed(data.frame("SELECT date, account FROM w_Balance_Entries")),
            "postings": packed(named.with_columns(postings["amount"])),
            "entries": packed(_entries(postings)),
            "finders": packed(_finders(data, postings)),
            "shares": packed(_shares(data, postings)),
        },
    }


def _entries(postings: pl.DataFrame) -> pl.DataFrame:
    entries = postings.group_by("number", maintain_order=True).agg(
        pl.col("entry", "date").first(), pl.col("question").drop_nulls().first()
    )
    return entries.select("date", "question", tag=pl.col("entry").str.head(ENTRY_TAG))


def _finders(data: Published, postings: pl.DataFrame) -> pl.DataFrame:
    """How a correction finds each row that it can. `beyond` is the row's amount less its first posting's."""
    rows = data.frame(
        "SELECT entry, date, account, amount_local, currency, kind, _artifact_id, _source_row"
        " FROM "
        "w_Cash_Rows ORDER BY rowid"
    )
    place = ["_artifact_id", "_source_row", "date"]
    found = with_finders(rows, rows).drop_nulls("whole").unique(place, keep="first")
    return (
        postings.unique(["number", "row"], keep="first", maintain_order=True)
        .select("posting", "amount", *place)
        .join(found, place, maintain_order="left")
        .select(
            *("posting", "account", "currency"),
            beyond=pl.col("whole") - pl.col("amount"),
            nth=pl.when(pl.col("alike") > 1).then("nth").otherwise(0),
        )
    )


def _shares(data: Published, postings: pl.DataFrame) -> pl.DataFrame:
    """Each person's part of each posting, rounded as the warehouse rounds it. Null stands for the whole."""
    is_category = pl.col("account_kind").is_in(["income", "expense"])
    owned = postings.head(postings.height if data.choices[1:] else 0).select(
        *("posting", "person", "amount"),
        account=pl.when(is_category).then("other_account").otherwise("account"),
        whole="amount",
    )
    return shared_out(owned, data.frame("FROM d_Account_Owner ORDER BY rowid"), ["amount"]).select(
        "posting", "person", part=pl.when(pl.col("amount") != pl.col("whole")).then("amount")
    )


def packed(rows: pl.DataFrame) -> dict[str, Any]:
    return {column.name: _column(column) for column in rows}


def _column(column: pl.Series) -> Any:
    if column.dtype.is_decimal():
        return (column * 100).cast(pl.Int64).to_list()
    if column.dtype.is_integer() and not column.has_nulls():
        return {"steps": _steps(column)}
    if column.dtype in (pl.String, pl.Date):
        text = column.cast(pl.String)
        values = text.unique(maintain_order=True)
        codes = text.to_frame().join(
            values.to_frame().with_row_index("_code"), text.name, nulls_equal=True, maintain_order="left"
        )
        return {"values": values.to_list(), "steps": _steps(codes["_code"])}
    return column.to_list()


def _steps(numbers: pl.Series) -> list[int]:
    whole = numbers.cast(pl.Int64)
    return (whole - whole.shift(fill_value=0)).to_list()
