"""Trails for gains and holdings."""

from datetime import date

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.rates import exchange_rate
from pfetl_assets.explain.taxable import TERMS, taxed
from pfetl_assets.wording import money, percent, plain

_TRADES, _JOURNAL = "silver.w_Trades", "silver.w_Lot_Movements"
_HELD = "isin = $1 AND person = coalesce($3, person)"


def realized(data: Evidence, sale: Row) -> Step:
    proceeds = f"Proceeds {data.money(sale['proceeds'])}, after charges of {data.money(sale['charges'])}"
    events = data.rows("FROM f_Tax_Events WHERE realized_event = ?", sale["event"])
    steps = [
        Step(proceeds, _trade(data, sale, "_")),
        Step(f"Cost {data.money(sale['cost'])}", _lot(data, sale, sale["date"])),
        *(taxed(data, event) for event in events),
    ]
    term = f", {TERMS[sale['term']]}" if sale["term"] in TERMS else ""
    sold = f"{plain(sale['quantity'])} of {data.name(sale['isin'])} sold from {sale['account']} on {sale['date']}"
    return Step(f"{sold}: gain {data.money(sale['gain'])}{term}", steps)


def _trade(data: Evidence, row: Row, prefix: str) -> list[Step]:
    """The whole order, of which a lot may be a part."""
    place = row[f"{prefix}artifact_id"], row[f"{prefix}source_row"]
    for trade in data.rows("FROM w_Trades WHERE _artifact_id = ? AND _source_row = ?", *place):
        is_foreign = trade["currency"] != data.currency
        rate = f", at {plain(trade['fx_rate'])} for one {trade['currency']}" if is_foreign else ""
        price = money(trade["price_local"], trade["currency"], places=4)
        order = f"{trade['side'].capitalize()} {plain(trade['quantity'])} at {price}"
        paid = money(trade["charges_local"], trade["currency"], places=2)
        charges = f", with charges of {paid}" if trade["charges_local"] else ""
        return [Step(f"{order} on {trade['date']}{charges}{rate}", data.source(_TRADES, trade))]
    return data.source(_JOURNAL, row, prefix)


def _lot(data: Evidence, row: Row, until: date) -> list[Step]:
    """Where the lot came from, and each corporate action or transfer that it has been through."""
    moves = data.rows("FROM w_Lot_Movements WHERE lot = ? AND date <= ? ORDER BY number", row["lot"], until)
    if moves[0]["acquired_on"] is None:
        return [Step("No purchase is known for these units.", data.source(_JOURNAL, moves[0]))]
    steps = _trade(data, moves[0], "lot_")
    if moves[0]["origin"] == "bonus":
        steps = [Step(f"Allotted as a bonus on {moves[0]['acquired_on']}", steps)]
    for move in {move["move"]: move for move in moves if move["move"]}.values():
        outcome = f"{plain(move['quantity'])} of {move['isin']} in {move['account']}, cost {data.money(move['cost'])}"
        steps.append(
            Step(f"{move['kind'].capitalize()} on {move['date']}: {outcome}", data.source(_JOURNAL, move))
        )
    return steps


def holding(data: Evidence, row: Row) -> Step:
    isin, day = row["isin"], row["closing_date"]
    sql = f"FROM f_Investment_Analytics_Lot WHERE {_HELD} AND closing_date = $2 ORDER BY account, queue"
    lots = [open_lot(data, lot, is_priced=False) for lot in data.rows(sql, isin, day, row.get("person"))]
    sql = f"FROM f_Investment_Realized_Events WHERE {_HELD} AND date <= $2 ORDER BY event"
    sales = [realized(data, sale) for sale in data.rows(sql, isin, day, row.get("person"))]
    steps = [*_price(data, isin, day), Step(f"Cost {data.money(row['cost'])}", lots)] if lots else []
    steps += [Step(f"Realized gain {data.money(row['realized_gain'])}", sales)] if sales else []
    worth = f"worth {data.money(row['market_value'])}, XIRR {percent(row['xirr'])}"
    return Step(f"{plain(row['quantity'])} of {data.name(isin)} on {day}: {worth}", steps)


def open_lot(data: Evidence, lot: Row, *, is_priced: bool = True) -> Step:
    price = _price(data, lot["isin"], lot["closing_date"]) if is_priced else []
    figures = f"cost {data.money(lot['cost'])}, worth {data.money(lot['market_value'])}"
    return Step(
        f"Lot {lot['lot']} in {lot['account']}: {plain(lot['quantity'])} units, {figures}",
        [*_lot(data, lot, lot["closing_date"]), *price],
    )


def _price(data: Evidence, isin: str, day: date) -> list[Step]:
    steps = []
    for price in data.rows("FROM w_Closing_Prices WHERE isin = ? AND closing_date = ?", isin, day):
        seen = data.rows(
            "FROM f_Investment_Market_Data WHERE isin = ? AND date = ?", isin, price["price_date"]
        )
        is_restated = not seen or seen[0]["price"] != price["price"]
        title = f"Price {money(price['price'], price['currency'], 4)} of {price['price_date']}"
        sources = [step for row in seen for step in data.source("silver.f_Investment_Market_Data", row)]
        steps.append(
            Step(title + (", restated for a later corporate action" if is_restated else ""), sources)
        )
        steps += exchange_rate(data, price["currency"], day)
    return steps or [Step("No price is known.")]
