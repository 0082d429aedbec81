"""The sections about the portfolio: allocation and holdings."""

from pfetl_assets.report.blocks import (
    NO_TRADES,
    Block,
    Format,
    Money,
    Note,
    Personal,
    Row,
    Section,
    Tile,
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
from pfetl_assets.report.published import Published
from pfetl_assets.warehouse.connection import LATEST

_NO_TARGETS = "Set targets under [allocation.classes] in pfetl.toml to see what would rebalance it."
_WEIGHTS = "Weights are of what the targets cover. Accounts of a class with no target, such as a home, are left alone."
_GAPS = "Holdings with a gap in their history are left out of the returns. Add their earlier orders."


def allocation(data: Published) -> Section:
    money = data.money
    classes = data.rows(f"FROM Investment_Allocation WHERE {LATEST} ORDER BY market_value DESC")
    if not classes:
        return empty_section("allocation", "Allocation", "Nothing is known to be owned yet.")
    columns: list[tuple[str, str, Format]] = [
        ("Class", "asset_class", label),
        ("Value", "market_value", money),
        ("Share", "share_of_assets", bar),
        ("In deposits and accounts", "in_accounts", money),
    ]
    if has_targets := any(row["target"] is not None for row in classes):
        columns += [
            ("Weight", "weight", percent),
            ("Target", "target", percent),
            ("To buy or sell", "rebalance_amount", money),
        ]
    found = table(
        "Everything owned, by asset class", classes, *columns, totals=["market_value", "in_accounts"]
    )
    found.append(Note(_WEIGHTS if has_targets else _NO_TARGETS))
    found += table(
        "Shares and funds, by country",
        data.rows(
            f"FROM Investment_By_Country WHERE {LATEST} AND market_value != 0 ORDER BY market_value DESC"
        ),
        *(("Country", "country", text), ("Value", "market_value", money), ("Share", "weight", bar)),
    )
    return Section("allocation", "Allocation", found)


def holdings(data: Published) -> Section:
    if not data.rows("FROM Investment_By_Portfolio LIMIT 1"):
        return empty_section("holdings", "Holdings", f"{NO_TRADES}your holdings and their returns.")
    found = [Personal(person, _holdings(data, person)) for person in data.choices]
    return Section("holdings", "Holdings", found, is_personal=True)


def _holdings(data: Published, person: str | None) -> list[Block]:
    whole = "Investment_By_Person" if person else "Investment_By_Portfolio"
    each = "Investment_By_Holder" if person else "Investment_By_ISIN"
    whose, who = ("person = ?", [person]) if person else ("true", [])
    money = data.money
    if not (months := data.rows(f"FROM {whole} WHERE {whose} ORDER BY closing_date", *who)):
        return [Note(f"{person} has no holdings.")]
    now = months[-1]
    tiles = [
        Tile("Value", money.short(now["market_value"]), f"It cost {money.short(now['cost'])}"),
        Tile("Unrealized gain", money.short(now["unrealized_gain"]), _realized(now, money)),
        Tile("XIRR", percent(now["xirr"]).text, f"{percent(now['after_tax_xirr']).text} after tax"),
        Tile(
            "Against benchmarks",
            signed_percent(now["excess_xirr"]).text,
            f"a year, on {percent(now['benchmark_coverage']).text} of the value",
        ),
    ]
    if now["market_value"] == 0:
        return [Note(f"Everything has been sold. {_realized(now, money)}.", is_empty_state=True)]
    traces = [Trace("Value", "market_value", "accent", "area"), Trace("Cost", "cost", "muted", "dash")]
    found: list[Block] = [Tiles(tiles), money_chart("Value and cost", months, "closing_date", traces)]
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
        totals=["market_value", "unrealized_gain"],
    )
    if now["benchmark_xirr"] is None:
        found.append(Note("Run pfetl backfill, or add a file of index prices, to compare with benchmarks."))
    if not now["is_complete"]:
        found.append(Note(_GAPS))
    return found


def _realized(row: Row, money: Money) -> str:
    if not (gain := row["realized_gain"]):
        return "" if gain is None else "Nothing is realized"
    return f"Sales {'gained' if gain > 0 else 'lost'} {money.short(abs(gain))}"
