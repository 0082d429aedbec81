"""The files that the household's brokers and data sites would give it, as (path in the inbox, bytes)."""

from collections.abc import Iterator, Sequence
from datetime import date

from pfetl_assets.demo.instruments import USDINR, Instrument
from pfetl_assets.demo.investing import Order, Position
from pfetl_assets.demo.layouts import groww, indmoney, mfapi, sbi, yahoo
from pfetl_assets.demo.layouts.files import Period, csv_file
from pfetl_assets.demo.market import INDICES, Market
from pfetl_assets.demo.timeline import Timeline

Files = Iterator[tuple[str, bytes]]

_INSTRUMENT_COLUMNS = (
    *("isin", "name", "tax_type", "ticker", "currency"),
    *("asset_class", "sector", "industry", "country", "benchmark"),
)


def stock_files(positions: Sequence[Position], timeline: Timeline) -> Files:
    for year in timeline.financial_years:
        orders = [
            groww.StockOrder(order.at, order.side, order.quantity, order.amount, of.isin, of.name, of.symbol)
            for of, order in _orders_in(year, positions)
        ]
        name = f"Stocks_Order_History_{groww.CLIENT}_{_stamp(*year)}.xlsx"
        yield f"groww/orders/{name}", groww.stock_orders(orders, period=year)
    for day in timeline.statement_days:
        holdings = [_stock_holding(each, day) for each in positions if each.holdings[day].quantity]
        name = f"Stocks_Holdings_Statement_{groww.CLIENT}_{_stamp(day)}.xlsx"
        yield f"groww/holdings/{name}", groww.stock_holdings(holdings, as_on=day)
    year = timeline.financial_years[-1]
    lots = [lot for position in positions for lot in _pnl_lots(position, year)]
    yield f"groww/Stocks_PnL_Report_{groww.CLIENT}_{_stamp(*year)}.xlsx", groww.stock_pnl(lots, period=year)


def fund_files(positions: Sequence[Position], timeline: Timeline) -> Files:
    sides = {"BUY": "PURCHASE", "SELL": "REDEEM"}
    for year in timeline.financial_years:
        orders = [
            groww.FundOrder(
                order.at.date(), sides[order.side], order.quantity, order.price, order.amount, of.name
            )
            for of, order in _orders_in(year, positions)
        ]
        name = f"Mutual_Funds_Order_History_{_stamp(*year)}.xlsx"
        yield f"groww/orders/{name}", groww.fund_orders(orders, period=year)
    for day in timeline.statement_days:
        holdings = [
            _fund_holding(position, day, folio)
            for folio, position in enumerate(positions, start=70_000_001)
            if position.holdings[day].quantity
        ]
        name = f"Mutual_Funds_{groww.CLIENT}_{_stamp(day, day)}.xlsx"
        yield f"groww/holdings/{name}", groww.fund_holdings(holdings, as_on=day)


def us_files(positions: Sequence[Position], timeline: Timeline) -> Files:
    period = (timeline.start, timeline.until)
    orders = [
        indmoney.UsOrder(order.at, order.side, order.quantity, order.price, of.symbol, of.name)
        for of, order in _orders_in(period, positions)
    ]
    yield f"indmoney/IND-ORDER_REPORT_{_stamp(*period)}.xlsx", indmoney.orders(orders, period=period)


def price_files(instruments: Sequence[Instrument], market: Market) -> Files:
    keys = {ticker: ticker for ticker in INDICES}
    keys |= {each.ticker: each.isin for each in instruments if each.ticker}
    for ticker, key in keys.items():
        yield f"market/{ticker}.csv", yahoo.prices(market.history(key))
    for code, fund in enumerate((each for each in instruments if each.venue == "fund"), start=900_001):
        yield (
            f"market/{code}.json",
            mfapi.navs(market.history(fund.isin), code=code, name=fund.name, isin=fund.isin),
        )
    yield "market/SBI_REFERENCE_RATES_USD.csv", sbi.rates(market.history(USDINR))


def instruments_file(instruments: Sequence[Instrument]) -> bytes:
    return csv_file([_INSTRUMENT_COLUMNS, *map(_instrument_row, instruments)])


def _instrument_row(of: Instrument) -> tuple[str, ...]:
    currency, country = ("USD", "United States") if of.venue == "us" else ("INR", "India")
    return (
        *(of.isin, of.name, of.tax_type, of.ticker, currency),
        *(of.asset_class, of.sector, of.industry, country, of.benchmark),
    )


def _orders_in(period: Period, positions: Sequence[Position]) -> list[tuple[Instrument, Order]]:
    first, last = period
    orders = ((position.instrument, order) for position in positions for order in position.orders)
    return sorted(
        (pair for pair in orders if first <= pair[1].at.date() <= last), key=lambda pair: pair[1].at
    )


def _stock_holding(position: Position, day: date) -> groww.StockHolding:
    of, held = position.instrument, position.holdings[day]
    return groww.StockHolding(held.quantity, held.cost, position.price(day), of.isin, of.name)


def _fund_holding(position: Position, day: date, folio: int) -> groww.FundHolding:
    of, held = position.instrument, position.holdings[day]
    house = " ".join(of.name.split()[:2])
    return groww.FundHolding(
        units=held.quantity,
        cost=held.cost,
        value=held.market_value,
        scheme=of.name,
        amc=f"{house} Mutual Fund",
        category=of.asset_class.title(),
        subcategory=of.industry,
        folio=str(folio),
    )


def _pnl_lots(position: Position, period: Period) -> Iterator[groww.PnlLot]:
    of, (first, last) = position.instrument, period
    sold = [(sale.lot, sale.proceeds, sale.sold) for sale in position.sold_lots if sale.sold >= first]
    held = [(lot, lot.quantity * position.price(last), None) for lot in position.lots]
    for lot, value, day in (*sold, *held):
        yield groww.PnlLot(lot.bought, lot.quantity, lot.cost, value, day, of.isin, of.name)


def _stamp(*days: date) -> str:
    return "_".join(f"{day:%d-%m-%Y}" for day in days)
