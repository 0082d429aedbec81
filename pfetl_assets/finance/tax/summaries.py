"""The tax marts. Every figure is an estimate."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal

import polars as pl

from pfetl_assets.decimals import MONEY, ZERO, known_sum, to_paisa
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.gains import RATE
from pfetl_assets.finance.tax.set_off import capital_loss
from pfetl_assets.finance.tax.years import Year, tax_years
from pfetl_assets.settings import Settings

_YEAR = ["person", "fy"]
_IS_LEDGER = pl.col("source") == "ledger"
_AMOUNTS = (
    *("short_term_gain", "long_term_gain", "speculative_gain", "loss_brought_forward", "earlier_loss_used"),
    *("exemption_limit", "exemption_used", "loss_carried_forward", "short_term_loss_carried_forward"),
    *("loss_lapsed", "speculative_loss_carried_forward", "capital_gains_tax", "cess", "speculative_tax"),
    *("whole_tax", "whole_tax_on_gains"),
)


def year_summary(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    f_investment_reconciliation_events: pl.DataFrame,
    w_unrecorded_sales: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    d_currency: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    holders = pl.concat(
        rows.select("date", person=owner(settings)) for rows in (w_lot_movements, w_unrecorded_sales)
    )
    years = tax_years(f_tax_events, f_tax_items, d_tax_rules, holders, settings.tax, as_of)
    schema = (
        dict.fromkeys([*_YEAR, "regime"], pl.String()) | {"slab_rate": RATE} | dict.fromkeys(_AMOUNTS, MONEY)
    )
    rows = [
        (
            y.person,
            y.fy,
            y.chosen and y.chosen.rules.regime,
            settings.tax.slab_rate_of(y.person, y.fy),
            *_amounts(y),
        )
        for y in years
    ]
    income = f_tax_events.group_by(_YEAR).agg(
        ledger_income=_if_any(pl.col("taxable_amount").filter(_IS_LEDGER)),
        tax_credits=_if_any(pl.col("tax_credit").fill_null(ZERO).filter(_IS_LEDGER)),
        dividend_income=pl.col("taxable_amount").filter(source="dividend").sum(),
        foreign_tax=pl.col("foreign_tax").sum(),
        doubts=(pl.col("status") != "complete").sum(),
    )
    # Units that a statement no longer shows were probably sold, at a gain that nobody has recorded.
    vanished = f_investment_reconciliation_events.filter(kind="missing_units")
    gaps = pl.concat(rows.select("account", "date") for rows in (vanished, w_unrecorded_sales))
    unrecorded = gaps.group_by(person=owner(settings), fy=fy(pl.col("date"))).agg(gaps=pl.len())
    is_in_rupees = base_currency(d_currency) == RUPEE
    return (
        pl.DataFrame(rows, schema, orient="row")
        .join(income, _YEAR, "left", maintain_order="left")
        .join(unrecorded, _YEAR, "left", maintain_order="left")
        .with_columns(pl.col("dividend_income", "foreign_tax").fill_null(ZERO))
        .with_columns(
            pl.when(is_in_rupees).then(pl.col(*_AMOUNTS, "dividend_income", "foreign_tax")),
            is_complete=(pl.sum_horizontal("doubts", "gaps") == 0) & is_in_rupees,
        )
    )


def _amounts(year: Year) -> Iterator[Decimal | None]:
    settled = year.settled
    for term in ("short", "long", "intraday"):
        yield sum((gain for bucket, gain in settled.gains.items() if bucket.term == term), ZERO)
    yield from (
        capital_loss(year.facts.brought),
        settled.brought_forward_used,
        year.facts.exemption,
        settled.exemption_used,
    )
    yield capital_loss(settled.carried)
    yield capital_loss([loss for loss in settled.carried if loss.term == "short"])
    yield capital_loss(settled.lapsed)
    yield sum((loss.amount for loss in settled.carried if loss.term == "intraday"), ZERO)
    yield from (settled.tax(), to_paisa(settled.tax() * year.cess), settled.tax(["intraday"]))
    without = year.with_gains(
        (bucket, -gain) for bucket, gain in settled.gains.items() if bucket.term != "intraday"
    )
    yield from (year.tax, year.tax - without.tax) if year.chosen else (None, None)


def _if_any(values: pl.Expr) -> pl.Expr:
    return pl.when(values.len() > 0).then(known_sum(values))


def capital_gains(
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    rows = []
    for year in tax_years(f_tax_events, f_tax_items, d_tax_rules, f_tax_events.clear(), settings.tax, as_of):
        settled = year.settled
        for bucket, taxable in settled.taxable.items():
            gain, net = settled.gains[bucket], settled.after_set_off[bucket]
            amounts = (gain, max(gain, ZERO) - net, net - taxable, taxable, to_paisa(taxable * bucket.rate))
            rows.append((year.person, year.fy, *bucket, *amounts))
    schema = dict.fromkeys([*_YEAR, "term", "section"], pl.String()) | {"rate": RATE}
    amount_columns = dict.fromkeys(("gain", "loss_set_off", "exemption_used", "taxable_gain", "tax"), MONEY)
    return pl.DataFrame(rows, schema | amount_columns, orient="row")


def income_breakdown(f_tax_events: pl.DataFrame) -> pl.DataFrame:
    from_holdings = pl.when(pl.col("head") == "exempt").then("amount").otherwise("taxable_amount")
    return (
        f_tax_events.group_by(*_YEAR, "head")
        .agg(
            pl.col("tax_credit", "foreign_tax").sum(),
            ledger_amount=pl.col("amount").filter(_IS_LEDGER).sum(),
            investment_amount=known_sum(from_holdings.filter(~_IS_LEDGER)),
        )
        .sort(*_YEAR, "head")
    )


def reconciliation(f_tax_events: pl.DataFrame) -> pl.DataFrame:
    """Actual gains on both sides, since nobody enters an indexed gain in a ledger."""
    is_entered, is_sale = pl.col("rule") == "ledger_capital_gains", pl.col("source") == "disposal"
    status = pl.coalesce(
        pl.when(pl.col("lot_gain").is_null()).then(pl.lit("missing_history")),
        pl.when(pl.col("ledger_gain").is_null()).then(pl.lit("not_in_ledger")),
        pl.when(pl.col("difference").abs() <= pl.col("sales")).then(pl.lit("agrees")),  # a rupee for each
        pl.lit("differs"),
    )
    return (
        f_tax_events.filter(is_entered | is_sale)
        .group_by(_YEAR)
        .agg(
            ledger_gain=_if_any(pl.col("amount").filter(is_entered)),
            lot_gain=known_sum(pl.col("amount").filter(is_sale)),
            sales=pl.struct("date", "isin").filter(is_sale).n_unique(),
        )
        .with_columns(difference=pl.col("ledger_gain") - pl.col("lot_gain"))
        .with_columns(status=status)
        .sort(_YEAR)
    )
