"""The harvest plan: each person's sales on the as-of date, with what they do to the year's tax."""

from collections.abc import Iterator, Sequence
from datetime import date

import polars as pl

from pfetl_assets.decimals import MONEY, QUANTITY, ZERO
from pfetl_assets.finance.dates import add_months, fy_start_year
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.planning.harvest_search import Outlook, Sale, choose, is_held_back_by_losses
from pfetl_assets.finance.planning.queues import Queue, queues
from pfetl_assets.finance.planning.sellable import sellable
from pfetl_assets.finance.tax.clubbing import giver
from pfetl_assets.finance.tax.years import Year, tax_years
from pfetl_assets.settings import Settings
from pfetl_assets.wording import money, plain

_HOLDING = ["account", "isin"]
_STALE_AFTER_DAYS = 10
_EXIT_LOAD_MONTHS = 12
_SCHEMA = {
    **dict.fromkeys(["person", "fy", "purpose", "account", "isin", "name", "warnings"], pl.String()),
    **dict.fromkeys(["value", "taxable_gain", "tax_change", "tax_saved"], MONEY),
    "step": pl.Int32(),
    "quantity": QUANTITY,
    "price_date": pl.Date(),
}


def harvest_plan(
    f_investment_analytics_lot: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    w_closing_prices: pl.DataFrame,
    w_values_2018: pl.DataFrame,
    w_folio_balances: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    f_tax_events: pl.DataFrame,
    f_tax_items: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    tax_year_summary: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    held = f_investment_analytics_lot.filter(closing_date=as_of)
    prices = w_closing_prices.filter(closing_date=as_of).select("isin", "price", "fx_rate")
    traded_today = _traded_today(w_lot_movements, d_investment_master, as_of)
    folios = w_folio_balances.group_by(_HOLDING).agg(folios=pl.col("folio").unique().sort())
    lots = (
        sellable(held, d_investment_master, w_lot_movements, w_values_2018)
        .join(_gifts(w_lot_movements, settings), _HOLDING, "anti", maintain_order="left")
        .join(d_investment_master.select("isin", "name", "is_listed"), "isin", maintain_order="left")
        .join(prices, "isin", maintain_order="left")
        .join(traded_today, _HOLDING, "anti", maintain_order="left")
        .join(folios, _HOLDING, "left", maintain_order="left")
    )
    incomplete = tax_year_summary.filter(is_complete=False).select("person", "fy").rows()
    holders = lots.select("person", date="closing_date")
    rows = []
    for year in tax_years(f_tax_events, f_tax_items, d_tax_rules, holders, settings.tax, as_of):
        if year.facts.start == fy_start_year(as_of):
            own = list(queues(lots.filter(person=year.person)))
            steps = enumerate(_steps(year, own, as_of, (year.person, year.fy) in incomplete), start=1)
            rows += [{"person": year.person, "fy": year.fy, "step": step, **row} for step, row in steps]
    return pl.DataFrame({name: [row.get(name) for row in rows] for name in _SCHEMA}, _SCHEMA)


def _gifts(journal: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """Positions that hold a spouse's gift, whose gain would be in another person's year."""
    given = journal.with_columns(person=owner(settings)).filter(giver(settings).is_not_null())
    return given.group_by(_HOLDING).agg(pl.col("quantity").sum()).filter(pl.col("quantity") > 0)


def _traded_today(journal: pl.DataFrame, master: pl.DataFrame, as_of: date) -> pl.DataFrame:
    """Positions in which another sale today would change how the day's earlier trades are taxed."""
    would_be_intraday = (pl.col("kind") == "buy") & pl.col("is_listed")
    today = journal.filter(date=as_of).join(master.select("isin", "is_listed"), "isin")
    return today.filter(would_be_intraday | (pl.col("kind") == "bonus_stripping"))


def _steps(
    year: Year, held: Sequence[Queue], as_of: date, is_incomplete: bool
) -> Iterator[dict[str, object]]:
    sales, outlook = choose(year, held)
    for sale in sales:
        queue = sale.queue
        yield {
            "purpose": sale.purpose,
            "account": queue.account,
            "isin": queue.isin,
            "name": queue.name,
            "quantity": sale.quantity,
            "value": sale.value,
            "price_date": queue.price_date,
            "tax_change": sale.tax_change,
            "tax_saved": sale.tax_saved,
            "taxable_gain": sum((gain for _, gain in sale.gains), ZERO),
            "warnings": " ".join(_warnings(sale, as_of, is_incomplete)) or None,
        }
    sold = [sale.queue for sale in sales]
    if is_held_back_by_losses(outlook, (queue for queue in held if queue not in sold)):
        yield {
            "purpose": "keep_losses",
            "tax_change": ZERO,
            "tax_saved": ZERO,
            "warnings": _held_back(outlook),
        }


def _warnings(sale: Sale, as_of: date, is_incomplete: bool) -> Iterator[str]:
    queue = sale.queue
    if len(queue.folios) > 1:
        yield _across_folios(sale)
    if queue.is_listed:
        yield "Do not buy it back on the same day: that is an intraday trade, and undoes the sale."
    elif as_of <= add_months(queue.last_lot(sale.quantity).acquired_on, _EXIT_LOAD_MONTHS):
        yield "Some of these units are under a year old, and may bear an exit load."
    if queue.tied[1] and sale.quantity >= queue.tied[1]:
        yield "Sell the whole quantity: while any bonus unit is kept, section 94(8) ignores the loss."
    if (as_of - queue.price_date).days > _STALE_AFTER_DAYS:
        yield f"The price is that of {queue.price_date}. Add a newer one before you sell."
    if is_incomplete:
        yield "This year's gains are incomplete, so the tax may differ. See Tax_Year_Summary."


def _across_folios(sale: Sale) -> str:
    """The oldest units of all the folios are the oldest of each, so a sale shared out this way books the same."""
    queue = sale.queue
    day = queue.last_lot(sale.quantity).acquired_on
    earlier = next(lot.start for lot in queue.lots if lot.acquired_on == day)
    units = f"{plain(sale.quantity - earlier)} of the units bought on {day}"
    return (
        f"The CAS has it in the folios {', '.join(queue.folios)}, and each sells its own oldest units first. "
        f"For these figures, redeem {units}{', and all bought earlier,' if earlier else ''} "
        "from the folios that hold them."
    )


def _held_back(outlook: Outlook) -> str:
    return (
        f"{money(outlook.unused_exemption)} of the exemption is left unused. It applies after set-off, so "
        "a gain booked now would "
        f"first use up {money(outlook.carried[0])} of losses that can be carried forward."
    )
