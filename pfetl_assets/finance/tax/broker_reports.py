"""The sold lots of brokers' capital gains reports, in one shape."""

from datetime import date

import polars as pl

from pfetl_assets.finance.dates import not_after
from pfetl_assets.finance.decimals import ZERO, rounded, wide
from pfetl_assets.finance.investments.evidence import zerodha
from pfetl_assets.finance.investments.evidence.shapes import PROVENANCE, code, word
from pfetl_assets.reference.scheme_names import isins_by_name

FUND_REPORT = "groww_fund_gains"
_KINDS = ("zerodha_tax_pnl", "groww_stock_gains", FUND_REPORT)
_KEPT = (*PROVENANCE, "_date")
_TERM = word("heading").str.extract("(intraday|short|long)")


def report_days(r_statements: pl.DataFrame) -> pl.DataFrame:
    """The one report that speaks for each day of an account: of several, the one that ends last."""
    return (
        r_statements.filter(pl.col("kind").is_in(_KINDS))
        .drop_nulls(["period_start", "period_end"])
        .sort("period_end", "period_start", "_artifact_id", descending=[True, False, False])
        .select(
            "_artifact_id",
            report="kind",
            account=_account(r_statements),
            date=pl.date_ranges("period_start", "period_end"),
        )
        .explode("date")
        .unique(["report", "account", "date"], keep="first", maintain_order=True)
    )


def broker_gains(
    r_zerodha_exits: pl.DataFrame,
    r_groww_stock_gains: pl.DataFrame,
    r_groww_fund_gains: pl.DataFrame,
    r_statements: pl.DataFrame,
    w_instrument_references: pl.DataFrame,
    as_of: date,
) -> pl.DataFrame:
    lots = pl.concat(
        [
            _zerodha(r_zerodha_exits, w_instrument_references),
            _groww_stocks(r_groww_stock_gains),
            _groww_funds(r_groww_fund_gains, w_instrument_references),
        ],
        how="diagonal_relaxed",
    )
    accounts = r_statements.select("_artifact_id", report="kind", account=_account(r_statements))
    days = report_days(r_statements).select("_artifact_id", _date="date", speaks=True)
    counts = pl.col("speaks").is_not_null() | pl.col("_date").is_null()  # the gate reports an unreadable date
    return (
        lots.join(accounts, "_artifact_id")
        .join(days, ["_artifact_id", "_date"], "left")
        .with_columns(in_scope=counts & not_after(pl.col("_date"), as_of))
        .sort("_date", *PROVENANCE)
    )


def _account(r_statements: pl.DataFrame) -> pl.Expr:
    """A fund report that gives no PAN belongs to the fund orders, if those are of one account."""
    known = set(r_statements.filter(kind="groww_fund_orders")["_account"])
    return zerodha.account(r_statements).replace({"groww-funds": known.pop()} if len(known) == 1 else {})


def _known(references: pl.DataFrame, spelling: pl.Expr) -> dict[str, str]:
    """The ISIN that the user's other files last gave to each spelling."""
    return dict(references.sort("last_seen", "isin").select(spelling, "isin").drop_nulls().iter_rows())


def _looked_up(spelling: pl.Expr, isins: dict[str, str]) -> pl.Expr:
    return spelling.replace_strict(isins, default=None, return_dtype=pl.String)


def _zerodha(rows: pl.DataFrame, references: pl.DataFrame) -> pl.DataFrame:
    by_symbol = _known(references.filter(currency="INR"), pl.col("ticker"))
    return rows.select(
        *(*_KEPT, "quantity"),
        date="exit_date",
        acquired_on="entry_date",
        isin=pl.coalesce(code("isin"), _looked_up(zerodha.SYMBOL, by_symbol)),
        name="symbol",
        term=_TERM,
        gain="profit",
        taxable_gain=pl.coalesce("taxable_profit", "profit"),
    )


def _groww_stocks(rows: pl.DataFrame) -> pl.DataFrame:
    gain = pl.coalesce("realised_pnl", rounded(wide("sell_value") - wide("buy_value")).cast(pl.String))
    return rows.select(
        *(*_KEPT, "quantity", code("isin")),
        date="sell_date",
        acquired_on="buy_date",
        name="stock_name",
        term=_TERM,
        gain=gain,
        taxable_gain=gain,
    )


def _groww_funds(rows: pl.DataFrame, references: pl.DataFrame) -> pl.DataFrame:
    listed = isins_by_name(rows["scheme_name"].drop_nulls().unique().to_list()) if rows.height else {}
    terms = {"short": "short_term_capital_gain", "long": "long_term_capital_gain"}
    unreadable = (pl.when(wide(name).is_null()).then(name) for name in terms.values())
    total = pl.sum_horizontal(wide(name).fill_null(ZERO) for name in terms.values())
    is_stated = pl.any_horizontal(pl.col(*terms.values()).is_not_null())
    actual = wide("matched_quantity") * (wide("redeem_price") - wide("purchase_price"))
    return rows.select(
        *_KEPT,
        quantity="matched_quantity",
        date="redeem_date",
        acquired_on="purchase_date",
        isin=pl.coalesce(
            _looked_up(word("scheme_name"), _known(references, word("name"))),
            code("scheme_code").str.extract("^(INF[A-Z0-9]{9})$"),
            _looked_up(pl.col("scheme_name"), listed),
        ),
        name="scheme_name",
        term=pl.coalesce(pl.when(wide(name) != 0).then(pl.lit(term)) for term, name in terms.items()),
        gain=rounded(actual).cast(pl.String),
        taxable_gain=pl.coalesce(*unreadable, pl.when(is_stated).then(rounded(total).cast(pl.String))),
    )
