"""The sections about the portfolio: allocation and holdings."""

from pfetl_assets.report.blocks import (
    NO_TRADES,
    Block,
    Format,
    Note,
    Personal,
    Section,
    Tiles,
    bar,
    day,
    empty_section,
    label,
    percent,
    signed_percent,
    table,
    text,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import LATEST, Published

_GAPS = "Holdings with a gap in their history are left out of the returns. Add their earlier orders."


def allocation(data: Published) -> Section:
    money = data.money
    classes = data.rows(f"FROM Investment_Allocation WHERE {LATEST} ORDER BY market_value DESC")
    if not classes:
        return empty_section("allocation", "Allocation", f"{NO_TRADES}how the portfolio is spread.")
    columns: list[tuple[str, str, Format]] = [
        ("Class", "asset_class", label),
        ("Value", "market_value", money),
        ("Share", "weight", bar),
    ]
    if has_targets := any(row["target"] is not None for row in classes):
        columns += [("Target", "target", percent), ("To buy or sell", "rebalance_amount", money)]
    countries = data.rows(
        f"FROM Investment_By_Country WHERE {LATEST} AND market_value != 0 ORDER BY market_value DESC"
    )
    found = table("The household's portfolio by asset class", classes, *columns)
    if not has_targets:
        found.append(
            Note("Set targets under [allocation.classes] in pfetl.toml to see what would rebalance it.")
        )
    found += table("By country", countries, ("Country", "country", text), *columns[1:3])
    return Section("allocation", "Allocation", found)


def holdings(data: Published) -> Section:
    if not data.rows("FROM Investment_By_Portfolio LIMIT 1"):
        return empty_section("holdings", "Holdings", f"{NO_TRADES}your holdings and their returns.")
    people = data.people if len(data.people) > 1 else []
    return Section(
        "holdings", "Holdings", [Personal(person, _holdings(data, person)) for person in (None, *people)]
    )


def _holdings(data: Published, person: str | None) -> list[Block]:
    whole = "Investment_By_Person" if person else "Investment_By_Portfolio"
    each = "Investment_By_Holder" if person else "Investment_By_ISIN"
    whose, who = ("person = ?", [person]) if person else ("true", [])
    money = data.money
    if not (months := data.rows(f"FROM {whole} WHERE {whose} ORDER BY closing_date", *who)):
        return [Note(f"{person} has no holdings.")]
    now = months[-1]
    tiles = [
        ("Value", money.short(now["market_value"]), f"It cost {money.short(now['cost'])}"),
        (
            "Unrealized gain",
            money.short(now["unrealized_gain"]),
            f"{money.short(now['realized_gain'])} is realized",
        ),
        ("XIRR", percent(now["xirr"]).text, f"{percent(now['after_tax_xirr']).text} after tax"),
        (
            "Against benchmarks",
            signed_percent(now["excess_xirr"]).text,
            f"a year, on {percent(now['benchmark_coverage']).text} of the value",
        ),
    ]
    traces = [Trace("Value", "market_value", "accent", "area"), Trace("Cost", "cost", "muted", "dash")]
    found: list[Block] = [Tiles(tiles), money_chart("Value and cost", months, "closing_date", traces, money)]
    found += table(
        "Each holding",
        data.rows(
            f"FROM {each} WHERE {whose} AND {LATEST} AND quantity > 0 ORDER BY market_value DESC", *who
        ),
        ("Holding", "name", text),
        ("Value", "market_value", money),
        ("Gain", "unrealized_gain", money.toned),
        ("XIRR", "xirr", percent),
        ("Benchmark", "benchmark_xirr", percent),
        ("Ahead by", "excess_xirr", signed_percent),
        ("Priced on", "price_date", day),
    )
    if now["benchmark_xirr"] is None:
        found.append(Note("Run pfetl backfill, or add a file of index prices, to compare with benchmarks."))
    if not now["is_complete"]:
        found.append(Note(_GAPS))
    return found
