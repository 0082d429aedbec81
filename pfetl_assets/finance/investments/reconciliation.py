"""How the lots compare with brokers' statements."""

from decimal import Decimal
from fractions import Fraction

import polars as pl

from pfetl_assets.decimals import ZERO, known_sum, ratio, rounded, wide
from pfetl_assets.finance.investments.valuation import price_history, with_price
from pfetl_assets.wording import plain

_DONE = {
    "surplus": "The surplus became a lot of unknown cost.",
    "missing_units": "The oldest units left without a gain.",
}
_RATIOS = sorted(
    {Fraction(more, less) for less in range(1, 6) for more in range(less + 1, 11)} | {11, 20, 100}
)
_STATEMENT = ["date", "account"]
_HOLDING = [*_STATEMENT, "isin"]


def reconciliation_events(
    w_lot_movements: pl.DataFrame, w_statement_holdings: pl.DataFrame, d_investment_master: pl.DataFrame
) -> pl.DataFrame:
    events = (
        w_lot_movements.filter(pl.col("kind").is_in(_DONE))
        .group_by("date", "account", "isin", "kind", "stated_quantity", "_artifact_id", "_source_row")
        .agg(difference=pl.col("quantity").sum())
        .with_columns(
            lot_quantity=pl.col("stated_quantity") - pl.col("difference"),
            action=pl.col("kind").replace_strict(_DONE, return_dtype=pl.String),
        )
        .join(d_investment_master.select("isin", "name"), on="isin")
        .sort("date", "account", "isin")
    )
    rows = events.select("date", "account", "isin", "lot_quantity", "stated_quantity").rows()
    # A split gives a share a new ISIN that begins like the old: one goes whole as the other arrives.
    gone = {(day, account, isin[:9]): (isin, held) for day, account, isin, held, stated in rows if not stated}
    causes = [
        _cause(isin, stated, *((isin, held) if held else gone.get((day, account, isin[:9]), (isin, held))))
        for day, account, isin, held, stated in rows
    ]
    found = events.hstack(
        pl.DataFrame(causes, {"probable_cause": pl.String, "remedy": pl.String}, orient="row")
    )
    is_unexplained = (pl.col("kind") == "surplus") & pl.col("probable_cause").is_null()
    return found.join(
        _purchase_lines(found, w_lot_movements, w_statement_holdings), _HOLDING, "left", maintain_order="left"
    ).with_columns(remedy=pl.when(is_unexplained).then(pl.col("remedy") + pl.col("line")).otherwise("remedy"))


def _purchase_lines(events: pl.DataFrame, moves: pl.DataFrame, holdings: pl.DataFrame) -> pl.DataFrame:
    """The line that would explain a surplus, at the price that the statement's total cost implies."""
    known = (
        events.select(_HOLDING)
        .join(moves.drop_nulls("acquired_on"), ["account", "isin"], suffix="_moved")
        .filter(pl.col("date_moved") <= pl.col("date"))
        .group_by(_HOLDING)
        .agg(known_cost=pl.col("cost_local").sum())
    )
    rest = pl.col("cost") - pl.col("known_cost").fill_null(ZERO)
    price = pl.when(rest > 0).then(rounded(wide(rest) / wide("difference")).cast(pl.String))
    line = pl.format(
        " If it is an older purchase, fill in its date in a trades file headed date,isin,side,quantity,price,account: "
        "DATE,{},buy,{},{},{}",
        "isin",
        pl.col("difference").cast(pl.String).str.strip_chars_end("0").str.strip_suffix("."),
        price.fill_null("PRICE"),
        "account",
    )
    stated = events.join(holdings.select(*_HOLDING, "cost"), _HOLDING, "left")
    return stated.join(known, _HOLDING, "left").select(*_HOLDING, line=line)


def _cause(isin: str, stated: Decimal, old_isin: str, held: Decimal) -> tuple[str | None, str]:
    """The probable cause, if the quantities suggest one, and the remedy."""
    found = _simple_ratio(held, stated)
    if found is None and isin.startswith("INE") and held % 1 and stated == held // 1:
        sale = f"date,isin,side,quantity,price,account: DATE,{isin},sell,{plain(held % 1)},PRICE,ACCOUNT"
        return (
            "fraction paid in cash",
            f"If the fraction was paid in cash, add it to a trades file headed {sale}",
        )
    if found is None:
        return None, "Add the order history, transfer or corporate action that explains it."
    new, old = found.numerator, found.denominator
    lines = [f"DATE,{old_isin},split,{new},{old},{isin if isin != old_isin else ''}"]
    cause = f"split of {old} into {new}"
    if new > old and isin == old_isin:
        lines.append(f"DATE,{isin},bonus,{new - old},{old},")
        cause += f", or bonus of {new - old} for {old}"
    remedy = f"If so, add this to a file headed date,isin,kind,new,old,to_isin: {' or '.join(lines)}"
    return cause, f"{plain(held)} became {plain(stated)}: probably a {cause}. {remedy}"


def _simple_ratio(held: Decimal, stated: Decimal) -> Fraction | None:
    """Exact, or for a holding large enough that it is no coincidence, short of a fraction of a share."""
    if not held or not stated:
        return None
    candidates = [Fraction(each) for each in _RATIOS] + [Fraction(1, each) for each in (2, 5, 10)]
    exact = Fraction(stated) / Fraction(held)
    near = (each for each in candidates if held >= 50 and int(Fraction(held) * each) == stated)
    return exact if exact in candidates else next(near, None)


def statement_totals(
    w_statements: pl.DataFrame,
    w_statement_holdings: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    w_restated_prices: pl.DataFrame,
) -> pl.DataFrame:
    """Values what each statement lists at our quantities and prices, which a misread number would upset.

    The lots agree with those quantities, but for rounding and orders that have not settled.
    """
    prices = price_history(f_investment_market_data, w_restated_prices)
    value = pl.coalesce(rounded(wide("quantity") * pl.col("price")), "value")
    ours = (
        with_price(w_statement_holdings.drop("price"), prices, on="date")
        .group_by(_STATEMENT)
        .agg(market_value=known_sum(value))
    )
    return (
        w_statements.drop_nulls("stated_value")
        .join(ours, on=_STATEMENT, how="left")
        .with_columns(pl.col("market_value").fill_null(ZERO))
        .with_columns(difference=pl.col("market_value") - pl.col("stated_value"))
        .with_columns(
            gap=ratio(pl.col("difference").abs(), pl.max_horizontal("market_value", "stated_value"))
        )
        .sort(_STATEMENT)
    )
