"""The sections that can be shown for one person: allocation, holdings and tax."""

from pfetl_assets.report.blocks import (
    Block,
    Cell,
    Format,
    Money,
    Note,
    Notices,
    Personal,
    Row,
    Section,
    Tiles,
    bar,
    day,
    label,
    number,
    percent,
    signed_percent,
    table,
    text,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import LATEST, Published

_NO_TRADES = "Add a broker's order history, a CAS or a trades file to the inbox to see "
_PURPOSES = {
    "book_loss": "Book a loss",
    "use_exemption": "Use the exemption",
    "keep_losses": "Keep the losses",
}


def allocation(data: Published) -> Section:
    classes, money = (
        data.rows(f"FROM Investment_Allocation WHERE {LATEST} ORDER BY market_value DESC"),
        data.money,
    )
    if not classes:
        return Section("allocation", "Allocation", [Note(f"{_NO_TRADES}how the portfolio is spread.", True)])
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
    found += (
        []
        if has_targets
        else [Note("Set targets under [allocation.classes] in pfetl.toml to see what would rebalance it.")]
    )
    found += table("By country", countries, ("Country", "country", text), *columns[1:3])
    return Section("allocation", "Allocation", found)


def holdings(data: Published) -> Section:
    if not data.rows("FROM Investment_By_Portfolio LIMIT 1"):
        return Section("holdings", "Holdings", [Note(f"{_NO_TRADES}your holdings and their returns.", True)])
    people = data.people if len(data.people) > 1 else []
    return Section(
        "holdings", "Holdings", [Personal(person, _holdings(data, person)) for person in (None, *people)]
    )


def _holdings(data: Published, person: str | None) -> list[Block]:
    whole, each = (
        ("Investment_By_Person", "Investment_By_Holder")
        if person
        else ("Investment_By_Portfolio", "Investment_By_ISIN")
    )
    whose, who, money = "person = ?" if person else "true", [person] if person else [], data.money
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
        *(
            ("Holding", "name", text),
            ("Value", "market_value", money),
            ("Gain", "unrealized_gain", money.toned),
        ),
        *(
            ("XIRR", "xirr", percent),
            ("Benchmark", "benchmark_xirr", percent),
            ("Ahead by", "excess_xirr", signed_percent),
        ),
        ("Priced on", "price_date", day),
    )
    if now["benchmark_xirr"] is None:
        found.append(Note("Run pfetl backfill, or add a file of index prices, to compare with benchmarks."))
    if not now["is_complete"]:
        found.append(
            Note(
                "Holdings with a gap in their history are left out of the returns. Add their earlier orders."
            )
        )
    return found


def tax(data: Published) -> Section:
    """A ledger alone gives tax years too, but knows nothing of gains: its zeros would mislead."""
    if not data.rows("FROM Investment_By_Portfolio LIMIT 1"):
        return Section("tax", "Tax", [Note(f"{_NO_TRADES}your capital-gains tax.", True)])
    found: list[Block] = [
        Personal(person, blocks, is_shown_to_all=True)
        for person in data.people
        if (blocks := _tax(data, person))
    ]
    caveat = Note(
        "An estimate, before surcharge and rebate. pfetl tax prints a year in full, and writes its schedules."
    )
    return Section("tax", "Tax", [*found, caveat])


def _tax(data: Published, person: str) -> list[Block]:
    money = data.money
    if not (years := data.rows("FROM Tax_Year_Summary WHERE person = ? ORDER BY fy DESC", person)):
        return []
    now, whose = years[0], f" for {person}" if len(data.people) > 1 else ""
    tiles = [
        (
            f"Tax on gains{whose}, {_year_name(now)}",
            money.short(now["capital_gains_tax"]),
            f"and {money(now['cess']).text} of cess",
        ),
        ("Short-term gain", money.short(now["short_term_gain"]), "before set-off"),
        ("Long-term gain", money.short(now["long_term_gain"]), "before set-off and exemption"),
        ("Exemption used", money.short(now["exemption_used"]), f"of {money.short(now['exemption_limit'])}"),
    ]
    plan = data.rows("FROM Tax_Harvest_Plan WHERE person = ? ORDER BY step", person)
    cautions = [
        f"{row['name'] or _PURPOSES[row['purpose']]}: {row['warnings']}" for row in plan if row["warnings"]
    ]
    steps = table(
        "Harvest plan",
        [row for row in plan if row["isin"]],
        *(
            ("Sell", "name", text),
            ("To", "purpose", lambda purpose: Cell(_PURPOSES[purpose])),
            ("Account", "account", text),
        ),
        *(
            ("Units", "quantity", number),
            ("Gain", "taxable_gain", money),
            ("Tax saved", "tax_saved", money.toned),
        ),
    )
    soon = table(
        "Turning long-term soon",
        data.rows(
            "FROM Tax_Upcoming_Long_Term WHERE person = ? AND tax_saved > 0 ORDER BY long_term_on", person
        ),
        *(
            ("Holding", "name", text),
            ("On", "long_term_on", day),
            ("Units", "quantity", number),
            ("Saved by waiting", "tax_saved", money),
        ),
        is_folded=True,
    )
    history = table(
        "Year by year",
        [{**year, "name": _year_name(year)} for year in years],
        *(
            ("Year", "name", text),
            ("Short-term", "short_term_gain", money),
            ("Long-term", "long_term_gain", money),
        ),
        *(("Tax", "capital_gains_tax", money), ("Loss carried", "loss_carried_forward", money)),
    )
    nothing = [] if steps else [Note("No sale would save tax this year.")]
    return [
        Tiles(tiles),
        *_other_income(now, money),
        *steps,
        *nothing,
        *([Notices("Before you sell", cautions)] if cautions else []),
        *soon,
        *history,
    ]


def _year_name(year: Row) -> str:
    return f"{year['fy']}{'' if year['is_complete'] else ' (incomplete)'}"


def _other_income(year: Row, money: Money) -> list[Block]:
    names = {"speculative_gain": "intraday gains", "dividend_income": "dividends"}
    parts = [f"{name} of {money(year[column]).text}" for column, name in names.items() if year[column]]
    return (
        [Note(f"Not in these figures, and taxed at the slab rate: {' and '.join(parts)}.")] if parts else []
    )
