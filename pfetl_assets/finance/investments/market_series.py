"""The series of daily prices that the holdings need, and the days that each has."""

import polars as pl

from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.finance.investments.evidence.prices import STATEMENT, TRADE
from pfetl_assets.finance.investments.instruments.listings import yahoo_tickers
from pfetl_assets.reference.trading_days import CURRENCIES, NEW_YORK, NSE

_TEXT = ("series", "asset", "name", "calendar", "isin", "amfi_code", "ticker", "currency")
_SHAPE = pl.Schema(dict.fromkeys(_TEXT, pl.String()) | dict.fromkeys(("needed_from", "needed_to"), pl.Date()))
_SPAN = (
    pl.col("needed_from").min(),
    pl.when(pl.col("needed_to").null_count() == 0).then(pl.col("needed_to").max()),
)
# Other exchanges' holidays are not known, so every weekday is asked for.
_CALENDAR = (
    pl.col("currency").fill_null(RUPEE).replace_strict({"USD": NEW_YORK, RUPEE: NSE}, default=CURRENCIES)
)
_SBI_BEGINS = pl.date(2020, 1, 6)  # its archive's first weekday


def market_series(
    w_lot_movements: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_investment_benchmark_master: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    d_currency: pl.DataFrame,
) -> pl.DataFrame:
    held = (
        w_lot_movements.group_by("isin")
        .agg(
            needed_from=pl.col("date").min(),
            needed_to=pl.when(pl.col("quantity").sum() == 0).then(pl.col("date").max()),
        )
        .join(d_investment_master, "isin")
    )
    benchmarks = held.group_by("benchmark").agg(*_SPAN).join(d_investment_benchmark_master, "benchmark")
    accounts = d_asset_subcategory.select("currency", needed_from="first_entry_on").drop_nulls()
    base = base_currency(d_currency)
    foreign = pl.concat([held, benchmarks, accounts], how="diagonal_relaxed").filter(
        pl.col("currency") != base
    )
    frames = [
        _instruments(held),
        benchmarks.select(
            "name",
            "ticker",
            "needed_from",
            "needed_to",
            series=_of_benchmark(),
            asset=pl.lit("benchmarks"),
            calendar=_CALENDAR,
        ),
        _rates(foreign.group_by("currency").agg(*_SPAN), base),
        _bank_rates(held.filter(pl.col("currency") != RUPEE, base == RUPEE).group_by("currency").agg(*_SPAN)),
    ]
    return pl.concat([pl.DataFrame(schema=_SHAPE), *frames], how="diagonal_relaxed").sort("asset", "series")


def _instruments(held: pl.DataFrame) -> pl.DataFrame:
    """An ETF with no known symbol can still be valued at its NAV."""
    has_nav = pl.col("isin").str.starts_with("INF") & pl.col("ticker").is_null()
    return (
        held.drop("ticker")
        .join(yahoo_tickers(held), "isin", "left")
        .select(
            *("name", "isin", "amfi_code", "ticker", "needed_from", "needed_to"),
            series="isin",
            asset=pl.when(has_nav).then(pl.lit("navs")).otherwise(pl.lit("shares")),
            calendar=_CALENDAR,
        )
    )


def _rates(currencies: pl.DataFrame, base: str) -> pl.DataFrame:
    pair = _of_rate(base)
    return currencies.select(
        "needed_from",
        "needed_to",
        series=pair,
        ticker=pair,
        name=pl.format("{} in {}", "currency", pl.lit(base)),
        asset=pl.lit("fx"),
        calendar=pl.lit(CURRENCIES),
    )


def _bank_rates(currencies: pl.DataFrame) -> pl.DataFrame:
    """Tax takes the rate at the end of the month before a sale, and Schedule FA that of the year's end."""
    return currencies.select(
        "currency",
        series=_of_bank_rate(),
        name=pl.format("SBI's TT buying rate for {}", "currency"),
        asset=pl.lit("fx"),
        calendar=pl.lit(NSE),
        needed_from=pl.max_horizontal(
            pl.col("needed_from").dt.month_start() - pl.duration(days=7), _SBI_BEGINS
        ),
        needed_to="needed_to",
    )


def priced_periods(
    w_market_series: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    f_investment_benchmark_data: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    f_tt_buying_rates: pl.DataFrame,
    d_currency: pl.DataFrame,
) -> pl.DataFrame:
    """Unbroken runs of business days. A trade or a statement is evidence of a price, and no daily close."""
    days = pl.concat(
        [
            f_investment_market_data.filter(~pl.col("source").is_in([TRADE, STATEMENT])).select(
                "date", series="isin"
            ),
            f_investment_benchmark_data.select("date", series=_of_benchmark()),
            f_currency_fx_rates.filter(source="market").select(
                "date", series=_of_rate(base_currency(d_currency))
            ),
            f_tt_buying_rates.select("date", series=_of_bank_rate()),
        ]
    )
    number = pl.business_day_count(pl.date(1970, 1, 5), pl.col("date"))
    return (
        days.join(w_market_series, "series", "semi")
        .filter(pl.col("date").dt.weekday() <= 5)
        .sort("series", "date")
        .group_by("series", run=number - pl.int_range(pl.len()))
        .agg(first_day=pl.col("date").min(), last_day=pl.col("date").max())
        .sort("series", "first_day")
    )


def _of_benchmark() -> pl.Expr:
    return pl.format("benchmark {}", "benchmark")


def _of_rate(base: str) -> pl.Expr:
    return pl.format("{}{}=X", "currency", pl.lit(base))


def _of_bank_rate() -> pl.Expr:
    return pl.format("SBI {}", "currency")
