"""How one sale or payment became a taxable amount."""

from collections.abc import Iterator

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.rates import exchange_rate, rate_in_force
from pfetl_assets.wording import percent, plain

TERMS = {"short": "short-term", "long": "long-term", "intraday": "intraday"}
_PURCHASE = """
    SELECT trade.* FROM w_Lot_Movements sale JOIN w_Trades trade
    ON trade._artifact_id = sale.lot_artifact_id AND trade._source_row = sale.lot_source_row
    WHERE sale.number = ? AND trade.side = sale.origin ORDER BY trade.sequence LIMIT 1
"""
_ADJUSTMENTS = {
    "value_2018": "Value on 31 January 2018",
    "ignored_loss": "Loss ignored for bonus stripping",
    "gain_converted": "Gain if converted as one amount",
    "gain_each_leg": "Gain with each leg converted",
}


def taxed(data: Evidence, event: Row) -> Step:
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
    steps += [*_sale_rate(data, event), *_purchase_rate(data, event)]
    rate = event["rate"]
    charge = "" if rate is None else f" at {percent(float(rate))}, {section_name(event)}"
    status = "" if event["status"] == "complete" else f" ({event['status'].replace('_', ' ')})"
    return Step(f"Taxable {data.money(event['taxable_amount'])}{charge}{status}", steps)


def _sale_rate(data: Evidence, event: Row) -> Iterator[Step]:
    sql = "FROM f_TT_Buying_Rates WHERE date = ? AND rate = ?"
    for rate in data.rows(sql, event["tt_date"], event["tt_rate"]):
        title = f"SBI's TT buying rate {plain(rate['rate'])} of {rate['date']}, by the method {event['fx_method']}"
        yield Step(title, data.source("silver.f_TT_Buying_Rates", rate))


def _purchase_rate(data: Evidence, event: Row) -> Iterator[Step]:
    """`convert_gain` takes the cost at the sale's rate. The other methods take it as it was paid."""
    if event["source"] != "disposal" or event["fx_method"] in (None, "convert_gain"):
        return
    for purchase in data.rows(_PURCHASE, event["realized_event"]):
        rate, day, currency = purchase["fx_rate"], purchase["date"], purchase["currency"]
        title = f"The cost is at the purchase's rate, {plain(rate)} for one {currency} on {day}"
        if any(
            row["rate"] == rate and row["source"] != "trade" for row in rate_in_force(data, currency, day)
        ):
            yield Step(title, exchange_rate(data, currency, day))
        else:
            yield Step(title, data.source("silver.w_Trades", purchase))


def section_name(row: Row) -> str:
    return "slab rate" if row["section"] == "slab" else f"section {row['section']}"


def _rule(rule: Row, event: Row) -> str:
    period = f"long-term after {rule['months']} months" if rule["months"] else "never long-term"
    since = f", for sales from {rule['sold_from']}" if rule["sold_from"] else ""
    held = f"; held from {event['acquired_on']}" if event["acquired_on"] else ""
    return f"Rule {rule['rule']}{since}: {period}{held}"
