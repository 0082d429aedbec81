"""Trails for a tax event and a tax year."""

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.investments import realized
from pfetl_assets.explain.postings import CASH_SOURCES
from pfetl_assets.explain.taxable import TERMS, section_name, taxed
from pfetl_assets.wording import percent

_OTHER_SOURCES = [
    f"silver.f_{name}"
    for name in ("Investment_Dividends", "Broker_Cash", "Derivative_Trades", "Stated_Income")
]


def tax_event(data: Evidence, event: Row) -> Step:
    for sale in data.rows("FROM f_Investment_Realized_Events WHERE event = ?", event["realized_event"]):
        return realized(data, sale)
    tables = CASH_SOURCES if event["source"] == "ledger" else _OTHER_SOURCES
    (source,) = data.sources(tables, [event])
    amount = data.money(event["tax_credit"] or event["amount"])
    return Step(f"{event['date']} {event['description']}: {amount}", [*source, taxed(data, event)])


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
        title = f"{TERMS[bucket['term']].capitalize()}, {section_name(bucket)}, at {percent(float(bucket['rate']))}"
        apart = " (business income, not in the total)" if bucket["term"] == "intraday" else ""
        working = f"{title}: gain {gain}, less losses {loss} and exemption {exempt}: tax {tax}{apart}"
        steps.append(Step(working, [tax_event(data, event) for event in own]))
    if left:
        others = [tax_event(data, event) for event in left]
        steps.append(Step("Dividends, exempt sales and sales of unknown cost", others))
    brought, carried = (data.money(summary[f"loss_{name}_forward"]) for name in ("brought", "carried"))
    steps.append(Step(f"Losses brought forward {brought}, and carried forward {carried}"))
    incomplete = "" if summary["is_complete"] else " (incomplete)"
    return Step(
        f"Tax on {key[0]}'s gains, {key[1]}: {data.money(summary['capital_gains_tax'])} at their rates, "
        f"before any relief and cess{incomplete}",
        steps,
    )


def _is_in(event: Row, bucket: Row) -> bool:
    section = "slab" if event["section"] == "50AA" else event["section"]
    taxed_as = event["term"], section, event["rate"]
    return event["head"] != "exempt" and taxed_as == (bucket["term"], bucket["section"], bucket["rate"])
