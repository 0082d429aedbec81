"""INDmoney's US order report, in the broker's own columns: no ISIN and no exchange rate."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from pfetl_assets.demo.layouts.files import BLANK, Number, Period, Row, hundredths, in_english, span, workbook

_HEADER = (
    *("Stock Name", "Stock Symbol", "Order Placed Time", "Order Execution Time", "Broker Reference Id"),
    *("Transaction Type", "Order Type", "Quantity", "Price ($)", "Order Amount ($)", "Brokerage ($)"),
)
_TIME = "%d %b %Y, %I:%M %p"


@dataclass(frozen=True)
class UsOrder:
    """In dollars. `amount` defaults to quantity times price; `reference` to the time and symbol."""

    at: datetime
    side: str
    quantity: Number
    price: Number
    symbol: str = "HLCYQ"
    name: str = "Halcyon Compute Inc."
    amount: Number | None = None
    brokerage: Number = 0
    reference: str | None = None


def orders(rows: Sequence[UsOrder], *, account: str = "DEMO000001", period: Period | None = None) -> bytes:
    first, last = period or span([order.at.date() for order in rows])
    preamble: list[Row] = [
        ["US Stocks Order Report"],
        BLANK,
        ["Broker Account", account],
        ["Period From", first.isoformat()],
        ["Period To", last.isoformat()],
        BLANK,
        ["Total Orders", len(rows)],
        ["Buy Orders", sum(order.side == "BUY" for order in rows)],
        ["Sell Orders", sum(order.side == "SELL" for order in rows)],
        BLANK,
    ]
    footer: list[Row] = [BLANK, ["Disclaimer:"], ["This report is for information only."]]
    return workbook({"ORDER_BOOK": [*preamble, _HEADER, *map(_row, rows), *footer]})


def _row(order: UsOrder) -> Row:
    amount = order.amount
    if amount is None:
        amount = hundredths(Decimal(order.quantity) * Decimal(order.price))
    return (
        order.name,
        order.symbol,
        in_english(order.at - timedelta(minutes=1), _TIME),
        in_english(order.at, _TIME),
        f"{order.at:%Y%m%d%H%M%S}-{order.symbol}" if order.reference is None else order.reference,
        order.side,
        "Market",
        order.quantity,
        order.price,
        amount,
        order.brokerage,
    )
