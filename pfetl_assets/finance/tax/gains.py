"""The taxable gain on a disposal, whether it happened or is only supposed.

The actual gain is adjusted in this order: foreign amounts become rupees; a buyback that counts as a dividend
has no sale value; a loss moved by bonus stripping joins the cost; the cost is grandfathered or indexed; the
sale's charges come off; and a loss that bonus stripping ignores is added back.
"""

from dataclasses import dataclass

import polars as pl

from pfetl_assets.decimals import NO_MONEY, rounded, wide
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.finance.dates import fy, fy_start
from pfetl_assets.finance.tax.holding_period import with_rule
from pfetl_assets.finance.tax.rule_115 import previous_month_end, with_tt_rate
from pfetl_assets.reference.tax_law import COST_INFLATION_INDEX
from pfetl_assets.settings import Settings

RATE = pl.Decimal(6, 4)
_TERMS = ("short_section", "short_rate", "long_section", "long_rate", "is_indexed", "unindexed_cap")
_IS_LONG = pl.col("term") == "long"


@dataclass(frozen=True)
class TaxLaw:
    d_tax_rules: pl.DataFrame
    w_values_2018: pl.DataFrame
    f_tt_buying_rates: pl.DataFrame
    d_currency: pl.DataFrame
    settings: Settings

    def assessed(self, disposals: pl.DataFrame) -> pl.DataFrame:
        """Adds the `rule`, `term`, `section`, `rate`, `taxable_gain`, `tax` and `status`, and the steps to them.

        A disposal has a `date`, `kind`, `person`, `tax_type`, `currency`, `acquired_on`, `isin_2018`, and the
        amounts of a sale in `w_Lot_Movements`, all positive. `tax` is with cess, before set-off and exemption.
        """
        terms = self.d_tax_rules.select("rule", *_TERMS, "is_dividend", "cess").unique()
        values = self.w_values_2018.select(isin_2018="isin", price_2018="price")
        rows = (
            with_rule(disposals, self.d_tax_rules)
            .join(terms, "rule", "left", maintain_order="left")
            .join(values, "isin_2018", "left", maintain_order="left")
            .with_columns(fy=fy(pl.col("date")), section=by_term("section"), rate=by_term("rate"))
            .with_columns(is_exempt=pl.col("rate").eq_missing(0))
            .pipe(with_slab_rate, self.settings)
            .pipe(with_tt_rate, self.f_tt_buying_rates, _rate_day(self.f_tt_buying_rates))
            .pipe(_in_rupees, self.settings.tax.foreign_method)
            .pipe(_with_tax_cost)
        )
        is_in_rupees = base_currency(self.d_currency) == RUPEE
        gain = pl.when(pl.col("is_exempt")).then(NO_MONEY).otherwise(_gain(pl.col("tax_cost")))
        rows = rows.with_columns(taxable_gain=pl.when(is_in_rupees).then(gain), status=_status(is_in_rupees))
        return rows.with_columns(tax=tax_on("taxable_gain"))


def with_slab_rate(rows: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Fills an empty `rate` with that of the row's `person` and `fy`."""
    years = rows.select("person", "fy").unique()
    rates = pl.Series("slab_rate", [settings.tax.slab_rate_of(*year) for year in years.iter_rows()], RATE)
    slabs = rows.join(years.with_columns(rates), ["person", "fy"], "left", maintain_order="left")
    return slabs.with_columns(rate=pl.coalesce("rate", "slab_rate"))


def tax_on(amount: str) -> pl.Expr:
    return rounded(wide(amount) * pl.col("rate") * (1 + pl.col("cess")))


def by_term(what: str) -> pl.Expr:
    return pl.when(_IS_LONG).then(f"long_{what}").otherwise(f"short_{what}")


def _rate_day(rates: pl.DataFrame) -> pl.Expr:
    """By Rule 115, business income takes the rate of the year's last day. Until then, the latest stands for it."""
    year_end = pl.min_horizontal(
        pl.date(fy_start(pl.col("date")) + 1, 3, 31), pl.lit(rates["date"].max(), pl.Date)
    )
    return pl.when(term="intraday").then(year_end).otherwise(previous_month_end(pl.col("date")))


def _in_rupees(rows: pl.DataFrame, chosen: str) -> pl.DataFrame:
    """The purchase leg is what was paid, at its own day's rate. So is the sale, if there is no bank rate.

    Units sold on the day that they came have one rate for both legs, since two would invent a gain.
    """
    method = (
        pl.when(pl.col("acquired_on") == pl.col("date"))
        .then(pl.lit("convert_gain"))
        .otherwise(pl.lit(chosen))
    )
    value, charges, cost = (
        rounded(wide(f"{name}_local") * pl.col("tt_rate")) for name in ("sale_value", "charges", "cost")
    )
    has_rate = pl.col("tt_rate").is_not_null()
    fallback = pl.when(pl.col("currency") != RUPEE).then(pl.lit("trade_rates"))
    return rows.with_columns(
        fx_method=pl.when(has_rate).then(method).otherwise(fallback),
        gain_converted=value - charges - cost,
        gain_each_leg=value - charges - pl.col("cost"),
        consideration=pl.when("is_dividend").then(NO_MONEY).otherwise(pl.coalesce(value, "sale_value")),
        expenses=pl.coalesce(charges, "charges"),
        actual_cost=pl.when(has_rate, method == "convert_gain").then(cost).otherwise("cost")
        + pl.col("stripped_loss"),
    )


def _with_tax_cost(rows: pl.DataFrame) -> pl.DataFrame:
    cost, value_2018 = pl.col("actual_cost"), pl.col("value_2018")
    indexed = rounded(wide(cost) * _index(pl.col("date")) / _index(pl.col("acquired_on")))
    is_indexed = _IS_LONG & pl.col("is_indexed")
    is_capped = is_indexed & (
        wide(_gain(cost)) * pl.col("unindexed_cap") < wide(_gain(indexed)) * pl.col("rate")
    )
    is_capped = (is_capped & (_gain(indexed) > 0)).fill_null(False)
    grandfathered = pl.max_horizontal(cost, pl.min_horizontal(value_2018, "consideration"))
    worth_then = rounded(wide("units_2018") * pl.col("price_2018"))
    return rows.with_columns(value_2018=pl.when(_is_grandfathered()).then(worth_then)).with_columns(
        tax_cost=pl.coalesce(
            pl.when(value_2018.is_not_null()).then(grandfathered),
            pl.when(is_indexed & ~is_capped).then(indexed),
            cost,
        ),
        rate=pl.when(is_capped).then("unindexed_cap").otherwise("rate"),
    )


def _gain(cost: pl.Expr) -> pl.Expr:
    gain = pl.col("consideration") - pl.col("expenses") - cost
    return pl.when(pl.col("ignored_loss") > 0).then(gain.clip(lower_bound=NO_MONEY)).otherwise(gain)


def _index(day: pl.Expr) -> pl.Expr:
    """Anything bought before the index begins takes its first year."""
    year = fy_start(day).clip(min(COST_INFLATION_INDEX), max(COST_INFLATION_INDEX))
    return year.replace_strict(COST_INFLATION_INDEX, return_dtype=pl.Int32)


def _is_grandfathered() -> pl.Expr:
    return (pl.col("section") == "112A") & pl.col("isin_2018").is_not_null() & ~pl.col("is_dividend")


def _status(is_in_rupees: bool) -> pl.Expr:
    return pl.coalesce(
        pl.when(not is_in_rupees).then(pl.lit("not_in_rupees")),
        pl.when(pl.col("acquired_on").is_null(), ~pl.col("is_exempt")).then(pl.lit("missing_history")),
        pl.when(_is_grandfathered(), pl.col("value_2018").is_null()).then(pl.lit("missing_2018_value")),
        pl.lit("complete"),
    )
