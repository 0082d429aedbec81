"""Trails for gains, holdings and tax."""

from datetime import date

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.wording import money, percent, plain

_TRADES, _JOURNAL = "silver.w_Trades", "silver.w_Lot_Movements"
_HELD = "isin = $1 AND person = coalesce($3, person)"
_TERMS = {"short": "short-term", "long": "long-term", "intraday": "intraday"}
_ADJUSTMENTS = {
    "value_2018": "Value on 31 January 2018",
    "ignored_loss": "Loss ignored for bonus stripping",
    "gain_converted": "Gain if converted as one amount",
    "gain_each_leg": "Gain with each leg converted",
}


def realized(data: Evidence, sale: Row) -> Step:
    steps = [
        Step(
            f"Proceeds {data.money(sale['proceeds'])}, after charges of {data.money(sale['charges'])}",
            _trade(data, sale, "_"),
        ),
        Step(f"Cost {data.money(sale['cost'])}", _lot(data, sale, sale["date"])),
        *(
            _taxed(data, event)
            for event in data.rows("FROM f_Tax_Events WHERE realized_event = ?", sale["event"])
        ),
    ]
    term = f", {_TERMS[sale['term']]}" if sale["term"] in _TERMS else ""
    sold = f"{plain(sale['quantity'])} of {data.name(sale['isin'])} sold from {sale['account']} on {sale['date']}"
    return Step(f"{sold}: gain {data.money(sale['gain'])}{term}", steps)


def _trade(data: Evidence, row: Row, prefix: str) -> list[Step]:
    """The whole order, of which a lot may be a part."""
    place = row[f"{prefix}artifact_id"], row[f"{prefix}source_row"]
    for trade in data.rows("FROM w_Trades WHERE _artifact_id = ? AND _source_row = ?", *place):
        rate = (
            f", at {plain(trade['fx_rate'])} for one {trade['currency']}"
            if trade["currency"] != data.currency
            else ""
        )
        price = money(trade["price_local"], trade["currency"], places=4)
        order = f"{trade['side'].capitalize()} {plain(trade['quantity'])} at {price}"
        charges = (
            f", with charges of {money(trade['charges_local'], trade['currency'], places=2)}"
            if trade["charges_local"]
            else ""
        )
        return [Step(f"{order} on {trade['date']}{charges}{rate}", data.source(_TRADES, trade))]
    return data.source(_JOURNAL, row, prefix)


def _lot(data: Evidence, row: Row, until: date) -> list[Step]:
    """Where the lot came from, and each corporate action or transfer that it has been through."""
    moves = data.rows("FROM w_Lot_Movements WHERE lot = ? AND date <= ? ORDER BY number", row["lot"], until)
    if moves[0]["acquired_on"] is None:
        return [Step("No purchase is known for these units.", data.source(_JOURNAL, moves[0]))]
    origin = _trade(data, moves[0], "lot_")
    steps = (
        origin
        if moves[0]["origin"] != "bonus"
        else [Step(f"Allotted as a bonus on {moves[0]['acquired_on']}", origin)]
    )
    for move in {move["move"]: move for move in moves if move["move"]}.values():
        outcome = f"{plain(move['quantity'])} of {move['isin']} in {move['account']}, cost {data.money(move['cost'])}"
        steps.append(
            Step(f"{move['kind'].capitalize()} on {move['date']}: {outcome}", data.source(_JOURNAL, move))
        )
    return steps


def _taxed(data: Evidence, event: Row) -> Step:
    steps = [
        Step(_rule(rule, event))
        for rule in data.rows("FROM d_Tax_Rules WHERE rule = ? LIMIT 1", event["rule"])
    ]
    if event["tax_cost"] != event["actual_cost"]:
        how = "grandfathering" if event["value_2018"] is not None else "indexation"
        steps.append(Step(f"Cost for tax {data.money(event['tax_cost'])}, by {how}"))
    steps += [
        Step(f"{title}: {data.money(event[name])}") for name, title in _ADJUSTMENTS.items() if event[name]
    ]
    for rate in data.rows(
        "FROM f_TT_Buying_Rates WHERE date = ? AND rate = ?", event["tt_date"], event["tt_rate"]
    ):
        title = f"SBI's TT buying rate {plain(rate['rate'])} of {rate['date']}, by the method {event['fx_method']}"
        steps.append(Step(title, data.source("silver.f_TT_Buying_Rates", rate)))
    charge = f" at {percent(float(event['rate']))}, {_section(event)}" if event["rate"] is not None else ""
    status = "" if event["status"] == "complete" else f" ({event['status'].replace('_', ' ')})"
    return Step(f"Taxable {data.money(event['taxable_amount'])}{charge}{status}", steps)


def _section(row: Row) -> str:
    return "slab rate" if row["section"] == "slab" else f"section {row['section']}"


def _rule(rule: Row, event: Row) -> str:
    period = f"long-term after {rule['months']} months" if rule["months"] else "never long-term"
    since = f", for sales from {rule['sold_from']}" if rule["sold_from"] else ""
    held = f"; held from {event['acquired_on']}" if event["acquired_on"] else ""
    return f"Rule {rule['rule']}{since}: {period}{held}"


def tax_event(data: Evidence, event: Row) -> Step:
    for sale in data.rows("FROM f_Investment_Realized_Events WHERE event = ?", event["realized_event"]):
        return realized(data, sale)
    table = "silver.w_Ledger_Tax" if event["source"] == "ledger" else "silver.f_Investment_Dividends"
    amount = data.money(event["tax_credit"] or event["amount"])
    return Step(
        f"{event['date']} {event['description']}: {amount}", [*data.source(table, event), _taxed(data, event)]
    )


def tax_year(data: Evidence, year: Row) -> Step:
    key = year["person"], year["fy"]
    (summary,) = data.rows("FROM Tax_Year_Summary WHERE person = ? AND fy = ?", *key)
    events = data.rows(
        "FROM f_Tax_Events WHERE person = ? AND fy = ? AND source != 'ledger' ORDER BY event", *key
    )
    steps, left = [], list(events)
    for bucket in data.rows("FROM Tax_Capital_Gains WHERE person = ? AND fy = ?", *key):
        own = [event for event in events if _is_in(event, bucket)]
        left = [event for event in left if event not in own]
        gain, loss, exempt, tax = (
            data.money(bucket[name]) for name in ("gain", "loss_set_off", "exemption_used", "tax")
        )
        title = (
            f"{_TERMS[bucket['term']].capitalize()}, {_section(bucket)}, at {percent(float(bucket['rate']))}"
        )
        apart = " (business income, not in the total)" if bucket["term"] == "intraday" else ""
        steps.append(
            Step(
                f"{title}: gain {gain}, less losses {loss} and exemption {exempt}: tax {tax}{apart}",
                [tax_event(data, event) for event in own],
            )
        )
    if left:
        steps.append(
            Step(
                "Dividends, exempt sales and sales of unknown cost",
                [tax_event(data, event) for event in left],
            )
        )
    brought, carried = (data.money(summary[f"loss_{name}_forward"]) for name in ("brought", "carried"))
    steps.append(Step(f"Losses brought forward {brought}, and carried forward {carried}"))
    incomplete = "" if summary["is_complete"] else " (incomplete)"
    return Step(
        f"Tax on {key[0]}'s gains, {key[1]}: {data.money(summary['capital_gains_tax'])} before cess{incomplete}",
        steps,
    )


def _is_in(event: Row, bucket: Row) -> bool:
    section = "slab" if event["section"] == "50AA" else event["section"]
    return event["head"] != "exempt" and (event["term"], section, event["rate"]) == (
        bucket["term"],
        bucket["section"],
        bucket["rate"],
    )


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


def exchange_rate(data: Evidence, currency: str, day: date) -> list[Step]:
    sql = "FROM f_Currency_FX_Rates WHERE currency = ? AND date <= ? ORDER BY date DESC LIMIT 1"
    steps = []
    for rate in data.rows(sql, currency, day):
        table = {"market": "silver.w_FX_Quotes", "sbi": "silver.f_TT_Buying_Rates"}.get(rate["source"])
        quotes = (
            data.rows(f"FROM {table} WHERE date = ? AND currency = ?", rate["date"], currency)
            if table
            else []
        )
        sources = [step for quote in quotes for step in data.source(str(table), quote)]
        steps.append(
            Step(
                f"Rate {plain(rate['rate'])} for one {currency} of {rate['date']}, from the source {rate['source']}",
                sources,
            )
        )
    return steps
