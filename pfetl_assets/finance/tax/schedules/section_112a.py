"""Schedule 112A: long-term sales of listed equity.

The portal works out each row's cost again, as max(cost, min(sale value, 2018 value)). Two lots cost 100 and
500, and each was worth 300 in 2018: apart their costs are 300 and 500, but in one row 600. So a security's lots
share a row only if that changes nothing, and are otherwise divided by the way the two comparisons fall.
"""

from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import known_sum, rounded, wide
from pfetl_assets.reference.tax_law import GRANDFATHERING_DAY

_RATES_CHANGED = date(2024, 7, 23)
_RUPEES, _PLACES = pl.Decimal(18, 0), pl.Decimal(24, 4)
_SIDE = ["person", "fy", "acquired", "transferred"]
_SECURITY = [*_SIDE, "isin", "description"]
_TOTALS = ("consideration", "actual_cost", "expenses")


def schedule_112a(f_tax_events: pl.DataFrame) -> pl.DataFrame:
    """A buyback's loss has its own row in Schedule CG. The portal drops an old lot with a blank 2018 value."""
    sales = f_tax_events.filter(
        pl.col("taxable_amount").is_not_null(),
        pl.col("rule") != "buyback_as_dividend",
        source="disposal",
        head="capital_gains",
        section="112A",
    ).with_columns(
        acquired=_before_or_after(pl.col("acquired_on") <= GRANDFATHERING_DAY),
        transferred=_before_or_after(pl.col("date") < _RATES_CHANGED),
    )
    rows = [_by_security(sales.filter(acquired="BE")), _consolidated(sales.filter(acquired="AE"))]
    return (
        pl.concat(rows, how="diagonal_relaxed")
        .with_columns(rounded(pl.col(_TOTALS), _RUPEES))
        .with_columns(grandfathered_value=_lower(pl.col("consideration"), pl.col("value_2018")))
        .with_columns(tax_cost=pl.max_horizontal("actual_cost", "grandfathered_value"))
        .with_columns(deductions=pl.col("tax_cost") + pl.col("expenses"))
        .with_columns(balance=pl.col("consideration") - pl.col("deductions"))
        .sort(
            "person", "fy", pl.col("acquired") == "AE", pl.col("transferred") == "AE", "name", "first_event"
        )
        .with_columns(line=pl.int_range(1, pl.len() + 1).over("person", "fy"))
    )


def _before_or_after(is_before: pl.Expr) -> pl.Expr:
    return pl.when(is_before).then(pl.lit("BE")).otherwise(pl.lit("AE"))


def _lower(sale_value: pl.Expr, value_2018: pl.Expr) -> pl.Expr:
    return pl.when(value_2018.is_not_null()).then(pl.min_horizontal(sale_value, value_2018))


def _consolidated(sales: pl.DataFrame) -> pl.DataFrame:
    return (
        sales.group_by(_SIDE)
        .agg(pl.col(_TOTALS).sum(), first_event=pl.col("event").min())
        .with_columns(isin=pl.lit("INNOTREQUIRD"), name=pl.lit("CONSOLIDATED"))
    )


def _by_security(sales: pl.DataFrame) -> pl.DataFrame:
    """Totals come from the rounded quantity and prices, since the portal multiplies those."""
    sale, cost, value = pl.col("consideration"), pl.col("actual_cost"), pl.col("value_2018")
    lots = sales.with_columns(has_value=value.is_not_null())
    security = [*_SECURITY, "has_value"]
    netted = pl.max_horizontal(cost.sum(), pl.min_horizontal(sale.sum(), value.sum()))
    is_divided = (netted != pl.col("tax_cost").sum()).over(security)
    quantity, isin = pl.col("quantity"), pl.col("isin")
    name = pl.col("description").str.replace_all("[^A-Za-z0-9]+", " ").str.strip_chars()
    return (
        lots.with_columns(
            is_sale_lower=is_divided & (sale < value),
            is_cost_higher=is_divided & (cost >= _lower(sale, value)),
        )
        .group_by(*security, "is_sale_lower", "is_cost_higher")
        .agg(
            pl.col("quantity", *_TOTALS).sum(), value_2018=known_sum(value), first_event=pl.col("event").min()
        )
        .with_columns(rounded(quantity, _PLACES).clip(lower_bound=Decimal("0.0001")))
        .with_columns(
            sale_price=rounded(wide(sale) / quantity, _PLACES),
            price_2018=rounded(wide(value.fill_null(0)) / quantity, _PLACES),
        )
        .with_columns(
            consideration=rounded(wide(quantity) * pl.col("sale_price"), _RUPEES),
            value_2018=rounded(wide(quantity) * pl.col("price_2018"), _RUPEES),
            isin=pl.when(isin.str.contains("^IN[A-Z0-9]{10}$")).then(isin).otherwise(pl.lit("INNOTAVAILAB")),
            name=pl.when(name != "").then(name).otherwise(isin.str.replace_all("[^A-Za-z0-9]", "")),
        )
    )
