"""Our gains beside the broker's, over the days that its reports cover."""

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum, rounded, wide
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.investments.instruments.successors import renumberings
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.broker_reports import report_days
from pfetl_assets.reference.tax_law import GRANDFATHERING_DAY
from pfetl_assets.settings import Settings
from pfetl_assets.sources.platforms import FUND_GAIN_KINDS

_KEY = ("fy", "account", "isin")


def broker_comparison(
    w_broker_gains: pl.DataFrame,
    r_statements: pl.DataFrame,
    f_tax_events: pl.DataFrame,
    f_investment_realized_events: pl.DataFrame,
    w_trades: pl.DataFrame,
    w_corporate_actions: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    latest = pl.col("isin")  # a broker may file a sale under the ISIN from before a split, or after it
    for old, new in renumberings(w_corporate_actions):
        latest = latest.replace(old, new)
    sales = _our_sales(f_tax_events, f_investment_realized_events, w_trades)
    ours = _ours(sales.join(report_days(r_statements), ["account", "date"], "semi").with_columns(latest))
    theirs = _theirs(w_broker_gains.filter("is_for_tax").with_columns(latest, fy=fy(pl.col("date"))))
    touched = pl.concat([w_corporate_actions["isin"], w_corporate_actions["to_isin"]]).drop_nulls()
    return (
        ours.join(theirs, _KEY, "full", coalesce=True)
        .join(d_investment_master.select("isin", "name"), "isin", "left")
        .with_columns(
            pl.col("our_quantity", "broker_quantity").fill_null(ZERO),
            person=owner(settings),
            name=pl.coalesce("name", "broker_name"),
            difference=pl.col("our_gain") - pl.col("broker_gain"),
            has_action=pl.col("isin").is_in(touched.to_list()),
        )
        .join(_tied_fills(w_trades).with_columns(latest).unique(), ["account", "isin"], "left")
        .with_columns(cause=_cause())
        .sort("person", *_KEY, "name")
    )


def _tied_fills(trades: pl.DataFrame) -> pl.DataFrame:
    """Positions with fills of one second at different prices, whose order the tradebook does not show."""
    is_tied = pl.col("price_local").n_unique().over("account", "isin", "date", "time", "side") > 1
    return trades.drop_nulls("time").filter(is_tied).select("account", "isin", has_tied_fills=True)


def _our_sales(events: pl.DataFrame, realized: pl.DataFrame, trades: pl.DataFrame) -> pl.DataFrame:
    """Each with the charges of its sale, and its share of those of its purchase."""
    paid = pl.col("amount") + pl.col("charges")
    purchases = trades.filter(pl.col("charges") > 0).select(
        lot_artifact_id="_artifact_id", lot_source_row="_source_row", share=wide("charges") / wide(paid)
    )
    lot = ["lot_artifact_id", "lot_source_row"]
    charges = realized.join(purchases.unique(lot, maintain_order=True), lot, "left").select(
        "proceeds",
        realized_event="event",
        charges=pl.col("charges") + rounded(wide("cost") * pl.col("share")).fill_null(ZERO),
    )
    return events.filter(source="disposal").join(charges, "realized_event")


def _units(term: str) -> pl.Expr:
    return pl.col("quantity").filter(pl.col("term") == term).sum()


def _ours(sales: pl.DataFrame) -> pl.DataFrame:
    return sales.group_by(_KEY).agg(
        pl.col("charges", "proceeds").sum(),
        *(_units(term).alias(f"our_{term}") for term in ("intraday", "short", "long")),
        our_quantity=pl.col("quantity").sum(),
        our_gain=known_sum("taxable_amount"),
        our_actual=known_sum("amount"),
        lacks_history=(pl.col("status") == "missing_history").any(),
        is_old=(pl.col("acquired_on") <= GRANDFATHERING_DAY).any(),
    )


def _theirs(lots: pl.DataFrame) -> pl.DataFrame:
    return lots.group_by(*_KEY, unknown=pl.when(pl.col("isin").is_null()).then("name")).agg(
        *(_units(term).alias(f"broker_{term}") for term in ("intraday", "short", "long")),
        broker_name=pl.col("name").min(),
        broker_quantity=pl.col("quantity").sum(),
        broker_gain=rounded(pl.col("taxable_gain").sum()),
        broker_actual=known_sum("gain"),
        broker_unclassed=pl.col("quantity").filter(pl.col("term").is_null()).sum(),
        is_fund=pl.col("report").is_in(FUND_GAIN_KINDS).any(),
        broker_is_old=(pl.col("acquired_on") <= GRANDFATHERING_DAY).any(),
    )


def _cause() -> pl.Expr:
    """The first that fits. Equal gains can still differ in term, and so in tax."""
    # A fund's units are rounded in its order history, and its purchases bear stamp duty.
    slack = 1 + pl.when("is_fund").then(pl.col("proceeds") / 10_000).otherwise(ZERO)
    unit_slack = pl.when("is_fund").then(0.05).otherwise(0.0005)

    def is_near(gap: pl.Expr) -> pl.Expr:
        return gap.abs() <= slack

    def has_more(term: str) -> pl.Expr:
        return (pl.col(f"broker_{term}") - pl.col(f"our_{term}")).cast(pl.Float64) > unit_slack

    extra_units = (pl.col("our_quantity") - pl.col("broker_quantity")).cast(pl.Float64)
    extra_intraday = pl.col("our_intraday") - pl.col("broker_intraday") - pl.col("broker_unclassed")
    actual_gap = pl.col("our_actual") - pl.col("broker_actual")
    actuals_agree = is_near(actual_gap) | is_near(actual_gap + pl.col("charges"))
    causes = {
        "unknown_instrument": pl.col("isin").is_null(),
        "missing_history": pl.col("lacks_history"),
        "different_quantity": extra_units.abs() > unit_slack,
        "intraday_matching": has_more("intraday") | (extra_intraday > 0),
        "term": has_more("short") | has_more("long"),
        "agrees": pl.col("difference") == 0,
        "charges": (pl.col("charges") > 0) & is_near(pl.col("difference") + pl.col("charges")),
        "rounding": is_near(pl.col("difference")),
        "order_of_fills": pl.col("has_tied_fills")
        & (pl.col("difference").abs() <= pl.col("proceeds") / 1000),
        "grandfathering": actuals_agree & (pl.col("is_old") | pl.col("broker_is_old")),
        "corporate_action": pl.col("has_action"),
        "tax_rule": actuals_agree,
    }
    found = (pl.when(fits).then(pl.lit(cause)) for cause, fits in causes.items())
    return pl.coalesce(*found, pl.lit("unexplained"))
