"""What each statement says that an account held of an instrument."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import PRICE, QUANTITY, known_sum, rounded, wide
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.finance.investments.evidence.demat import on_broker_accounts
from pfetl_assets.finance.investments.instruments.references import with_isin
from pfetl_assets.sources.common import DEPOSITORY, PROVENANCE, first_known
from pfetl_assets.sources.platforms import HOLDINGS_KINDS, with_accounts

_GRAIN = ("date", "account", "isin")


def statement_holdings(
    w_holdings: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    w_trades: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
) -> pl.DataFrame:
    """The price and the source row are those of the largest folio or lot, which rounding disturbs least."""
    units, base = pl.when(pl.col("quantity") > 0).then("quantity"), base_currency(d_currency)
    held = (
        on_broker_accounts(with_isin(w_holdings, w_instrument_references), w_trades)
        .with_columns(
            pl.col("currency").fill_null(RUPEE),
            price=pl.coalesce("price", rounded(wide("value") / wide(units), PRICE)),
            value=pl.coalesce("value", rounded(wide("quantity") * wide("price"))),
            external_quantity=pl.when("is_external").then("quantity").otherwise(pl.lit(0, QUANTITY)),
        )
        .sort("quantity", *PROVENANCE, descending=[True, False, False])
        .group_by(_GRAIN)
        .agg(
            pl.col("quantity", "external_quantity").sum(),
            *map(known_sum, ("value", "cost")),
            first_known("price"),
            pl.col("is_external").any(),
            pl.col("source", "currency", "is_partial", "rival", *PROVENANCE).first(),
        )
        .sort(_GRAIN)
    )
    return with_rate(held, f_currency_fx_rates, base).with_columns(base=pl.lit(base))


def statements(
    r_statements: pl.DataFrame,
    w_statement_holdings: pl.DataFrame,
    d_currency: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    """One row for each day and account that has a holdings statement, even one that lists nothing."""
    day = ["date", "account"]
    files = (
        with_accounts(r_statements)
        .filter(pl.col("kind").is_in(HOLDINGS_KINDS))
        .select("kind", "stated_value", "is_partial", "_artifact_id", date="period_end", account="_account")
    )
    within_files = w_statement_holdings.filter(source=DEPOSITORY)
    used = w_statement_holdings.select("_artifact_id", is_used=True).unique()
    chosen = (
        pl.concat(
            [files, within_files.select(*day, "is_partial", "_artifact_id", kind="source")], how="diagonal"
        )
        .filter(pl.col("date") <= as_of)
        .join(used, on="_artifact_id", how="left")
        .sort(*day, "is_used", ~pl.col("is_partial"), "_artifact_id")
        .unique(day, keep="last", maintain_order=True)
        .with_columns(currency=pl.lit(RUPEE))
    )
    return with_rate(chosen, f_currency_fx_rates, base_currency(d_currency))
