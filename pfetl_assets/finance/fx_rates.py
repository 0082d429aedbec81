"""Exchange rates, from the best evidence there is for each day, and the State Bank's buying rates for tax."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import PRICE, rounded, wide
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.finance.dates import not_after

# Strongest first, each with the days for which a stronger rate keeps it out.
SOURCES = {"market": 0, "trade": 7, "sbi": 7, "ledger": 31, "cross": 7}
_QUOTED_PER_HUNDRED = ("JPY", "KRW", "THB")


def quotes(r_currency_fx_data: pl.DataFrame, r_currency_mapping: pl.DataFrame, as_of: date) -> pl.DataFrame:
    """Price files' rows, with the pair that the mapping or else the ticker names. `INR=X` is `USDINR=X`."""
    mapped = (
        r_currency_mapping.filter(~_code("is_active").is_in(["FALSE", "NO", "0"]).fill_null(False))
        .select(ticker=_code("yf_ticker"), of=_code("currency_code"), to=_code("target_currency_code"))
        .drop_nulls()
        .sort(pl.all())
        .unique("ticker", keep="first")
    )
    pair = pl.col("ticker").str.extract_groups(r"^([A-Z]{3})?([A-Z]{3})=X$").struct
    return (
        r_currency_fx_data.with_columns(ticker=_code("ticker"))
        .join(mapped, on="ticker", how="left")
        .select(
            "ticker",
            "date",
            "fetched_on",
            "_artifact_id",
            "_source_row",
            currency=pl.coalesce("of", pair[0], pl.lit("USD")),
            quote_currency=pl.coalesce("to", pair[1]),
            rate="close",
            file_ends=pl.col("_date").max().over("_artifact_id"),
            in_scope=not_after(pl.col("_date"), as_of) & (_code("close") != "NULL").fill_null(False),
        )
        .sort("ticker", "date", "_artifact_id", "_source_row")
    )


def fx_rates(
    w_fx_quotes: pl.DataFrame,
    w_orders: pl.DataFrame,
    f_tt_buying_rates: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    w_opening_balances: pl.DataFrame,
    d_currency: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    base = base_currency(d_currency)
    one, main = pl.lit(1), ("main_currency", pl.col("amount"))
    local = ("currency", pl.col("amount_local"))
    exchanges = pl.concat(
        [
            _exchanges(w_fx_quotes, "market", ("currency", one), ("quote_currency", pl.col("rate"))),
            _exchanges(
                w_orders.with_columns(rupee=pl.lit(RUPEE)),
                "trade",
                ("currency", one),
                ("rupee", pl.col("fx_rate")),
            ),
            _exchanges(
                f_tt_buying_rates.join(d_currency, "currency", "semi").with_columns(rupee=pl.lit(RUPEE)),
                "sbi",
                ("currency", one),
                ("rupee", pl.col("rate")),
            ),
            _exchanges(w_ledger_entries, "ledger", local, main),
            _exchanges(w_ledger_entries, "ledger", ("typed_currency", pl.col("amount_typed")), main),
            _exchanges(w_opening_balances, "ledger", local, main),
        ]
    ).filter(pl.col("date") <= as_of, pl.col("currency") != base)
    direct = _daily(exchanges.filter(paid_in=base))
    indirect = exchanges.filter(pl.col("paid_in") != base)
    rated = with_rate(indirect, _strongest(direct), base, currency="paid_in")
    crossed = rated.with_columns(paid=pl.col("paid") * wide("fx_rate"), source=pl.lit("cross"))
    return _strongest(pl.concat([direct, _daily(crossed.drop_nulls("paid"))]))


def _code(name: str) -> pl.Expr:
    return pl.col(name).str.strip_chars().str.to_uppercase()


def _exchanges(
    rows: pl.DataFrame, source: str, one_side: tuple[str, pl.Expr], other_side: tuple[str, pl.Expr]
) -> pl.DataFrame:
    """Two amounts of equal worth, each with the column that names its currency, read in both directions."""
    both_ways = pl.concat(
        rows.with_columns(units=wide(units).abs(), paid=wide(paid).abs(), source=pl.lit(source)).select(
            "date", "units", "paid", "source", currency=currency, paid_in=paid_in
        )
        for (currency, units), (paid_in, paid) in ((one_side, other_side), (other_side, one_side))
    )
    return both_ways.filter(pl.col("currency") != pl.col("paid_in"), pl.col("units") > 0, pl.col("paid") > 0)


def _daily(exchanges: pl.DataFrame) -> pl.DataFrame:
    """Weighted by amount, because rounding blurs the rate of a small one."""
    totals = exchanges.group_by("date", "currency", "source").agg(pl.col("paid", "units").sum())
    return totals.select("date", "currency", "source", rate=rounded(pl.col("paid") / pl.col("units"), PRICE))


def _strongest(rates: pl.DataFrame) -> pl.DataFrame:
    kept = rates.clear()
    for source, days in SOURCES.items():
        stronger = kept.select("currency", covered_on="date").sort("covered_on")
        weaker = rates.filter(source=source).sort("date")
        uncovered = weaker.join_asof(
            stronger,
            left_on="date",
            right_on="covered_on",
            by="currency",
            tolerance=f"{days}d",
            check_sortedness=False,
        ).filter(pl.col("covered_on").is_null())
        kept = pl.concat([kept, uncovered.drop("covered_on")])
    return kept.sort("date", "currency")


def tt_buying_rates(r_sbi_rates: pl.DataFrame) -> pl.DataFrame:
    """Text for the gate. SBI prints zero on the Saturdays when it makes no transfers."""
    per_unit = pl.when(pl.col("currency").is_in(_QUOTED_PER_HUNDRED)).then(wide("tt_buy") / 100)
    return r_sbi_rates.with_columns(
        rate=pl.coalesce(per_unit.cast(pl.String), "tt_buy"),
        published="date",
        is_quoted=pl.col("tt_buy").is_not_null() & wide("tt_buy").ne_missing(0),
    ).sort("date", "currency", "_artifact_id", "_source_row")
