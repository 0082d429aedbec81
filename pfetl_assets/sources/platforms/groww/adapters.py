"""Groww's Bronze tables as orders, holdings and gains."""

import polars as pl

from pfetl_assets.decimals import ZERO, rounded, wide
from pfetl_assets.reference.scheme_names import isins_by_name
from pfetl_assets.sources.common import DATED, PROVENANCE, Bronze, account_or, clock, code, numbered, word
from pfetl_assets.sources.gains import TERM, known_isins, looked_up
from pfetl_assets.sources.platforms.groww.reports import FUND_GAINS_KIND, NO_FUND_ACCOUNT

_FUND_SIDES = {"purchase": "buy", "redeem": "sell", "redemption": "sell"}


def stock_orders(bronze: Bronze) -> pl.DataFrame:
    rows = bronze["r_Stock_Transactions"]
    account = account_or("groww")
    by_id = pl.concat_str(
        account, "_date", "exchange_order_id", code("exchange").fill_null(""), separator=" "
    )
    by_value = numbered(
        account, "execution_date_and_time", "isin", "type", "quantity", "value", "order_status"
    )
    return rows.select(
        *DATED,
        "quantity",
        source=pl.lit("groww_stock_orders"),
        account=account,
        order_id="exchange_order_id",
        date="execution_date_and_time",
        time=clock("execution_date_and_time"),
        side=word("type"),
        status=word("order_status"),
        isin=code("isin"),
        name="stock_name",
        ticker=code("symbol"),
        amount="value",
        currency=pl.lit("INR"),
        key=pl.coalesce(by_id, by_value),
    )


def fund_orders(bronze: Bronze) -> pl.DataFrame:
    rows = bronze["r_MF_Transactions"]
    account = account_or("groww")
    # Schemes are renamed between downloads, so the NAV stands for the scheme, unless it is a round launch
    # price that many share.
    scheme = pl.when(~pl.col("nav").str.contains(r"\.\d*[1-9]").fill_null(False)).then("scheme_name")
    has_exact_units = pl.col("units").str.contains(r"\.\d\d+[1-9]").any().over("_artifact_id")
    return rows.select(
        *DATED,
        "date",
        "amount",
        source=pl.lit("groww_fund_orders"),
        account=account,
        side=word("transaction_type").replace(_FUND_SIDES),
        status=pl.lit("executed"),
        name="scheme_name",
        quantity="units",
        price="nav",
        currency=pl.lit("INR"),
        key=numbered(account, "date", scheme, word("transaction_type"), "units", "nav", "amount"),
        _quantity_tolerance=pl.when(~has_exact_units).then(pl.lit("0.005")),
        _position=-pl.col("_source_row"),  # newest first
    )


def stock_holdings(bronze: Bronze) -> pl.DataFrame:
    return _shares(bronze["r_Stock_Holdings"])


def open_lots(bronze: Bronze) -> pl.DataFrame:
    rows = bronze["r_Stock_Market_Data"]
    return _shares(rows).with_columns(
        pl.col("date").fill_null(rows["closing_date"]),
        source=pl.lit("groww_stock_pnl"),
        lists_lots=True,
        acquired_on=rows["buy_date"],
    )


def _shares(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        *DATED,
        "quantity",
        source=pl.lit("groww_stock_holdings"),
        market=pl.lit("exchange"),
        account=account_or("groww"),
        date=pl.col("_date").cast(pl.String),
        isin=code("isin"),
        name="stock_name",
        price="closing_price",
        value="closing_value",
        cost="buy_value",
    )


def fund_holdings(bronze: Bronze) -> pl.DataFrame:
    rows = bronze["r_MF_Market_Data"]
    return rows.select(
        *DATED,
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


def stock_gains(bronze: Bronze, _references: pl.DataFrame) -> pl.DataFrame:
    rows = bronze["r_Groww_Stock_Gains"]
    gain = pl.coalesce("realised_pnl", rounded(wide("sell_value") - wide("buy_value")).cast(pl.String))
    return rows.select(
        *(*DATED, "quantity", code("isin")),
        date="sell_date",
        acquired_on="buy_date",
        name="stock_name",
        term=TERM,
        cost="buy_value",
        gain=gain,
        taxable_gain=gain,
    )


def fund_gains(bronze: Bronze, references: pl.DataFrame) -> pl.DataFrame:
    rows = bronze["r_Groww_Fund_Gains"]
    listed = isins_by_name(rows["scheme_name"].drop_nulls().unique().to_list()) if rows.height else {}
    terms = {"short": "short_term_capital_gain", "long": "long_term_capital_gain"}
    unreadable = (pl.when(wide(name).is_null()).then(name) for name in terms.values())
    total = pl.sum_horizontal(wide(name).fill_null(ZERO) for name in terms.values())
    is_stated = pl.any_horizontal(pl.col(*terms.values()).is_not_null())
    actual = wide("matched_quantity") * (wide("redeem_price") - wide("purchase_price"))
    return rows.select(
        *DATED,
        quantity="matched_quantity",
        date="redeem_date",
        acquired_on="purchase_date",
        isin=pl.coalesce(
            looked_up(word("scheme_name"), known_isins(references, word("name"))),
            code("scheme_code").str.extract("^(INF[A-Z0-9]{9})$"),
            looked_up(pl.col("scheme_name"), listed),
        ),
        name="scheme_name",
        term=pl.coalesce(pl.when(wide(name) != 0).then(pl.lit(term)) for term, name in terms.items()),
        cost=rounded(wide("matched_quantity") * wide("purchase_price")).cast(pl.String),
        gain=rounded(actual).cast(pl.String),
        taxable_gain=pl.coalesce(*unreadable, pl.when(is_stated).then(rounded(total).cast(pl.String))),
    )


def sold_lots(bronze: Bronze) -> pl.DataFrame:
    return bronze["r_Stock_Realised"].select(
        *(*PROVENANCE, code("isin"), "quantity"),
        _date=pl.col("sell_date").str.to_date("%F", strict=False),
        date="sell_date",
        acquired_on="buy_date",
        cost="buy_value",
    )


def with_accounts(r_statements: pl.DataFrame) -> pl.DataFrame:
    """A fund report that gives no PAN belongs to the fund orders, if those are of one account."""
    known = set(r_statements.filter(kind="groww_fund_orders")["_account"])
    account = pl.col("_account")
    implied = account.replace({NO_FUND_ACCOUNT: known.pop()} if len(known) == 1 else {})
    return r_statements.with_columns(pl.when(kind=FUND_GAINS_KIND).then(implied).otherwise(account))
