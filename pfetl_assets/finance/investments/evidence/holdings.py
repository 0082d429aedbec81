"""Every broker's statement of holdings in one shape, still as text, for the gate to cast.

A statement is a snapshot, so rows of two are never mixed: of those for one account, day and market, one
counts whole. A holdings statement is preferred to a P&L statement, whose rows are lots.
"""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import not_after
from pfetl_assets.finance.decimals import wide
from pfetl_assets.finance.investments.evidence import cas, zerodha
from pfetl_assets.finance.investments.evidence.shapes import CAS, PROVENANCE, account_or, code, stacked, word

_TEXT = "source account date isin name folio quantity price value category subcategory market _artifact_id"
_SHAPE = pl.Schema(
    dict.fromkeys(_TEXT.split(), pl.String())
    | {"is_external": pl.Boolean(), "lists_lots": pl.Boolean(), "_date": pl.Date(), "_source_row": pl.Int64()}
)
_KEPT = (*PROVENANCE, "_date")
_SNAPSHOT = ("account", "date", "market")


def holdings(
    r_stock_holdings: pl.DataFrame,
    r_stock_market_data: pl.DataFrame,
    r_mf_market_data: pl.DataFrame,
    r_zerodha_holdings: pl.DataFrame,
    r_zerodha_fund_holdings: pl.DataFrame,
    r_cas: pl.DataFrame,
    r_statements: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    sources = [
        _groww_stocks(r_stock_holdings),
        _groww_open_lots(r_stock_market_data),
        _groww_funds(r_mf_market_data),
        zerodha.holdings(r_zerodha_holdings, r_zerodha_fund_holdings, r_statements),
        cas.holdings(r_cas),
    ]
    rows = (
        stacked(_SHAPE, sources)
        .with_columns(
            pl.col("is_external", "lists_lots").fill_null(False),
            units=wide("quantity").sum().over("_artifact_id", *_SNAPSHOT),
        )
        .sort(*_SNAPSHOT, "lists_lots", *PROVENANCE)
    )
    is_chosen = pl.col("_artifact_id") == pl.col("_artifact_id").first().over(_SNAPSHOT)
    is_first_row = pl.col("_source_row") == pl.col("_source_row").min().over("_artifact_id", *_SNAPSHOT)
    return rows.with_columns(
        in_scope=not_after(pl.col("_date"), as_of) & is_chosen,
        is_disputed=is_first_row
        & (pl.col("source") != CAS)
        & (pl.col("units").n_unique().over(*_SNAPSHOT, "source") > 1),
    )


def _groww_stocks(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        *_KEPT,
        "quantity",
        source=pl.lit("groww_stock_holdings"),
        market=pl.lit("exchange"),
        account=account_or("groww"),
        date=pl.col("_date").cast(pl.String),
        isin=code("isin"),
        name="stock_name",
        price="closing_price",
        value="closing_value",
    )


def _groww_open_lots(rows: pl.DataFrame) -> pl.DataFrame:
    return _groww_stocks(rows).with_columns(
        pl.col("date").fill_null(rows["closing_date"]), source=pl.lit("groww_stock_pnl"), lists_lots=True
    )


def _groww_funds(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        *_KEPT,
        "category",
        source=pl.lit("groww_fund_holdings"),
        market=pl.lit("funds"),
        account=account_or("groww"),
        date=pl.col("_date").cast(pl.String),
        name="scheme_name",
        folio="folio_no",
        quantity="units",
        value="current_value",
        subcategory="sub_category",
        is_external=word("source") != "groww",
    )
