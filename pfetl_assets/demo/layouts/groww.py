"""Groww's five reports, with each title and header on the row where Groww puts it."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal

from pfetl_assets.demo.layouts.files import BLANK, Number, Period, Row, hundredths, in_english, span, workbook

NAME = "DEMO INVESTOR"
CLIENT = "1000000042"
PAN = "ZZZPZ9999Z"
MOBILE = "5550104242"  # no Indian mobile number starts with 5

_SHARE, _ISIN = "TAMRAPARNI BANK LTD", "INEZ00101010"
_SCHEME = "Nilgiri Crest Flexi Cap Fund Direct Growth"
_DAY = "%d-%m-%Y"


@dataclass(frozen=True)
class StockOrder:
    """`value` is the whole order's. `order_id` defaults to one made from the time and the ISIN."""

    at: datetime
    side: str
    quantity: Number
    value: Number
    isin: str = _ISIN
    name: str = _SHARE
    symbol: str = "TAMRABANK"
    order_id: str | None = None
    exchange: str = "NSE"
    status: str = "Executed"


@dataclass(frozen=True)
class StockHolding:
    quantity: Number
    cost: Number
    price: Number
    isin: str = _ISIN
    name: str = _SHARE


@dataclass(frozen=True)
class PnlLot:
    """A sold lot with its proceeds as `value`, or an open lot (`sold` is None) with its closing value."""

    bought: date
    quantity: Number
    cost: Number
    value: Number
    sold: date | None = None
    isin: str = _ISIN
    name: str = _SHARE


@dataclass(frozen=True)
class FundOrder:
    """`side` is PURCHASE or REDEEM. Figures keep the decimals they are given with."""

    day: date
    side: str
    units: Number
    nav: Number
    amount: Number
    scheme: str = _SCHEME


@dataclass(frozen=True)
class FundHolding:
    units: Number
    cost: Number
    value: Number
    scheme: str = _SCHEME
    amc: str = "Nilgiri Crest Mutual Fund"
    category: str = "Equity"
    subcategory: str = "Flexi Cap"
    folio: str = "70000001"
    source: str = "Groww"


def stock_orders(
    orders: Sequence[StockOrder], *, client: str = CLIENT, period: Period | None = None
) -> bytes:
    first, last = period or span([order.at.date() for order in orders])
    title = f"Order history for stocks from {first:{_DAY}} to {last:{_DAY}}"
    header = (
        *("Stock name", "Symbol", "ISIN", "Type", "Quantity", "Value", "Exchange"),
        *("Exchange Order Id", "Execution date and time", "Order status"),
    )
    return workbook({"Sheet1": [*_stock_preamble(client, title), header, *map(_stock_order_row, orders)]})


def stock_holdings(holdings: Sequence[StockHolding], *, as_on: date, client: str = CLIENT) -> bytes:
    cost = _total(holding.cost for holding in holdings)
    value = _total(map(_closing_value, holdings))
    rows: list[Row] = [
        *_stock_preamble(client, f"Holdings statement for stocks as on {as_on:{_DAY}}"),
        ["Summary"],
        ["Invested Value", cost],
        ["Closing Value", value],
        ["Unrealised P&L", value - cost],
        BLANK,
        (
            *("Stock Name", "ISIN", "Quantity", "Average buy price", "Buy value"),
            *("Closing price", "Closing value", "Unrealised P&L"),
        ),
        *map(_stock_holding_row, holdings),
    ]
    return workbook({"Sheet1": rows})


def stock_pnl(lots: Sequence[PnlLot], *, period: Period, client: str = CLIENT) -> bytes:
    """Open lots are valued on the period's last day."""
    first, last = period
    sold = [lot for lot in lots if lot.sold]
    held = [lot for lot in lots if not lot.sold]
    bought = ("Stock name", "ISIN", "Quantity", "Buy date", "Buy price", "Buy value")
    trade_level: list[Row] = [
        *_stock_preamble(client, f"P&L Statement for stocks from {first:{_DAY}} TO {last:{_DAY}}"),
        *(["Summary"], BLANK, ["P&L"], ("Realised P&L", _gain(sold)), ("Unrealised P&L", _gain(held)), BLANK),
        *(["Charges"], ("Brokerage", 0), ("STT", 0), ("Total", 0), BLANK),
        *(["Realised trades"], BLANK),
        (*bought, "Sell date", "Sell price", "Sell value", "Realised P&L", "Remark"),
        *(_lot_row(lot, last) for lot in sold),
        *(BLANK, ["Unrealised trades"], BLANK),
        (*bought, "Closing date", "Closing price", "Closing value", "Unrealised P&L", "Remark"),
        *(_lot_row(lot, last) for lot in held),
        *(BLANK, ["Disclaimer: "], ["This report is for information only."]),
    ]
    scrip_level: list[Row] = [
        *(["Realised"], BLANK),
        *_scrip_table(sold, "Avg Sell price", "Sell value", "Realised P&L"),
        *(BLANK, [f"Unrealised (Holdings as on {last:{_DAY}})"], BLANK),
        *_scrip_table(held, "Closing price", "Closing value", "Unrealised P&L"),
    ]
    return workbook({"Trade Level": trade_level, "Scrip Level": scrip_level})


def fund_orders(
    orders: Sequence[FundOrder], *, period: Period | None = None, pan: str = PAN, mobile: str = MOBILE
) -> bytes:
    first, last = (in_english(day, "%b %d %Y") for day in period or span([order.day for order in orders]))
    body = [_fund_order_row(order) for order in sorted(orders, key=lambda order: order.day)[::-1]]
    rows: list[Row] = [
        *_fund_preamble(pan, mobile, f"TRANSACTIONS FROM {first} TO {last}"),
        *(("Scheme Name", "Transaction Type", "Units", "NAV", "Amount", "Date"), BLANK, BLANK),
        *(body or [["NO TRANSACTIONS FOUND"]]),
    ]
    return workbook({"Transactions": rows})


def fund_holdings(
    holdings: Sequence[FundHolding], *, as_on: date, pan: str = PAN, mobile: str = MOBILE
) -> bytes:
    cost, value = _total(row.cost for row in holdings), _total(row.value for row in holdings)
    rows: list[Row] = [
        *_fund_preamble(pan, mobile, "HOLDING SUMMARY"),
        BLANK,
        ("Total Investments", "Current Portfolio Value", "Profit/Loss", "Profit/Loss %", "XIRR"),
        (str(cost), str(value), str(value - cost), f"{_fraction(value - cost, cost):.2%}", "N/A"),
        *(BLANK, BLANK, BLANK, [f"HOLDINGS AS ON {as_on}"], BLANK, BLANK),
        (
            *("Scheme Name", "AMC", "Category", "Sub-category", "Folio No.", "Source"),
            *("Units", "Invested Value", "Current Value", "Returns", "XIRR"),
        ),
        BLANK,
        *map(_fund_holding_row, holdings),
    ]
    return workbook({"Holdings": rows})


def _stock_preamble(client: str, title: str) -> list[Row]:
    return [["Name", NAME], ["Unique Client Code", client], BLANK, [title], BLANK]


def _fund_preamble(pan: str, mobile: str, title: str) -> list[Row]:
    details: list[Row] = [["Personal Details"], ["Name", NAME], ["Mobile Number", mobile], ["PAN", pan]]
    return [BLANK, BLANK, *details, BLANK, BLANK, BLANK, [title], BLANK]


def _stock_order_row(order: StockOrder) -> Row:
    order_id = order.order_id
    if order_id is None:
        order_id = f"11{order.at:%H%M}{zlib.crc32(f'{order.at}{order.isin}'.encode()):010d}"
    return (
        *(order.name, order.symbol, order.isin, order.side, order.quantity, order.value, order.exchange),
        *(order_id, in_english(order.at, "%d-%m-%Y %I:%M %p"), order.status),
    )


def _stock_holding_row(holding: StockHolding) -> Row:
    value = _closing_value(holding)
    return (
        *(holding.name, holding.isin, holding.quantity, _each(holding.cost, holding.quantity), holding.cost),
        *(holding.price, value, value - Decimal(holding.cost)),
    )


def _lot_row(lot: PnlLot, as_on: date) -> Row:
    return (
        *(lot.name, lot.isin, lot.quantity, f"{lot.bought:{_DAY}}", _each(lot.cost, lot.quantity), lot.cost),
        *(f"{lot.sold or as_on:{_DAY}}", _each(lot.value, lot.quantity), lot.value, _gain([lot])),
        "Intraday trade" if lot.sold == lot.bought else None,
    )


def _scrip_table(lots: Sequence[PnlLot], price: str, value: str, gain: str) -> list[Row]:
    by_isin: dict[str, list[PnlLot]] = {}
    for lot in lots:
        by_isin.setdefault(lot.isin, []).append(lot)
    return [
        ("Stock name", "ISIN", "Quantity", "Avg Buy price", "Buy value", price, value, gain, f"{gain} %"),
        *map(_scrip_row, by_isin.values()),
        ("Total", *[None] * 6, _gain(lots)),
    ]


def _scrip_row(lots: Sequence[PnlLot]) -> Row:
    quantity = _total(lot.quantity for lot in lots)
    cost, value = _total(lot.cost for lot in lots), _total(lot.value for lot in lots)
    return (
        *(lots[0].name, lots[0].isin, quantity, _each(cost, quantity), cost),
        *(_each(value, quantity), value, value - cost, _fraction(value - cost, cost)),
    )


def _fund_order_row(order: FundOrder) -> Row:
    amount = order.amount if isinstance(order.amount, str) else f"{order.amount:,}"
    day = in_english(order.day, "%d %b %Y")
    return (order.scheme, order.side, str(order.units), str(order.nav), amount, day)


def _fund_holding_row(row: FundHolding) -> Row:
    return (
        *(row.scheme, row.amc, row.category, row.subcategory, row.folio, row.source),
        *(row.units, str(row.cost), str(row.value), Decimal(row.value) - Decimal(row.cost), "N/A"),
    )


def _closing_value(holding: StockHolding) -> Decimal:
    return hundredths(Decimal(holding.quantity) * Decimal(holding.price))


def _total(figures: Iterable[Number]) -> Decimal:
    return sum(map(Decimal, figures), Decimal(0))


def _gain(lots: Sequence[PnlLot]) -> Decimal:
    return _total(Decimal(lot.value) - Decimal(lot.cost) for lot in lots)


def _each(amount: Number, quantity: Number) -> Decimal:
    return hundredths(_fraction(Decimal(amount), Decimal(quantity)))


def _fraction(part: Decimal, whole: Decimal) -> Decimal:
    return part / whole if whole else Decimal(0)
