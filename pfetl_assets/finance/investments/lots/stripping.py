"""Bonus stripping, section 94(8).

Buy 500 shares at 1,000, get 500 as a bonus, and sell the first 500 at 520. The loss of 2,40,000 is ignored
for tax and becomes the cost of the bonus shares. Actual gains and costs are not touched.
"""

from datetime import date
from decimal import Decimal

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.dates import add_months
from pfetl_assets.finance.investments.lots.book import Book, Movement
from pfetl_assets.finance.investments.lots.model import Basis, Lot, Trade

MONTHS_BEFORE, MONTHS_AFTER = 3, 9
COVERS_SHARES_FROM = date(2022, 4, 1)  # it has always covered units of funds


def strip_loss(book: Book, trade: Trade, sale: Movement) -> None:
    """Call it once the day's sales are done: it applies only if some of the bonus is still held."""
    # A debit's cost is negative.
    loss: Decimal = sale["charges"] - sale["sale_value"] - sale["cost"] - sale["stripped_loss"]
    is_covered = trade.is_fund or trade.date >= COVERS_SHARES_FROM
    if loss <= 0 or not is_covered or sale["kind"] in ("intraday", "buyback") or not sale["acquired_on"]:
        return
    lots = book.holdings[trade.position].lots
    for place, lot in enumerate(lots):
        if sale["origin"] != "bonus" and _is_stripped(lot, sale["acquired_on"], trade.date):
            sale["ignored_loss"] = loss
            lots[place] = lot._replace(basis=lot.basis._replace(stripped_loss=lot.basis.stripped_loss + loss))
            added = lot._replace(quantity=ZERO, basis=Basis(stripped_loss=loss))
            book.credit("bonus_stripping", trade.source, trade.position, added)
            return


def _is_stripped(lot: Lot, bought: date, sold: date) -> bool:
    if lot.origin != "bonus":
        return False
    record = lot.source.date
    return add_months(record, -MONTHS_BEFORE) <= bought < record and sold <= add_months(record, MONTHS_AFTER)
