"""The section on capital-gains tax, with each person's years and harvest plan."""

from pfetl_assets.report.blocks import (
    NO_TRADES,
    Block,
    Cell,
    Money,
    Note,
    Notices,
    Personal,
    Row,
    Section,
    Tiles,
    day,
    empty_section,
    number,
    table,
    text,
)
from pfetl_assets.report.published import Published

_PURPOSES = {
    "book_loss": "Book a loss",
    "use_exemption": "Use the exemption",
    "keep_losses": "Keep the losses",
}


def tax(data: Published) -> Section:
    """Ledgers and statements give tax years too, but know nothing of gains: their zeros would mislead."""
    if not (
        investors := {row["person"] for row in data.rows("SELECT DISTINCT person FROM Investment_By_Person")}
    ):
        return empty_section("tax", "Tax", f"{NO_TRADES}your capital-gains tax.")
    found: list[Block] = [
        Personal(person, blocks, is_shown_to_all=True)
        for person in data.people
        if person in investors and (blocks := _tax(data, person))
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
    soon = table(
        "Turning long-term soon",
        data.rows(
            "FROM Tax_Upcoming_Long_Term WHERE person = ? AND tax_saved > 0 ORDER BY long_term_on", person
        ),
        ("Holding", "name", text),
        ("On", "long_term_on", day),
        ("Units", "quantity", number),
        ("Saved by waiting", "tax_saved", money),
        is_folded=True,
    )
    history = table(
        "Year by year",
        [{**year, "name": _year_name(year)} for year in years],
        ("Year", "name", text),
        ("Short-term", "short_term_gain", money),
        ("Long-term", "long_term_gain", money),
        ("Tax", "capital_gains_tax", money),
        ("Loss carried", "loss_carried_forward", money),
    )
    return [Tiles(tiles), *_other_income(now, money), *_harvest(data, person), *soon, *history]


def _harvest(data: Published, person: str) -> list[Block]:
    money = data.money
    plan = data.rows("FROM Tax_Harvest_Plan WHERE person = ? ORDER BY step", person)
    cautions = [
        f"{row['name'] or _PURPOSES[row['purpose']]}: {row['warnings']}" for row in plan if row["warnings"]
    ]
    steps = table(
        "Harvest plan",
        [row for row in plan if row["isin"]],
        ("Sell", "name", text),
        ("To", "purpose", lambda purpose: Cell(_PURPOSES[purpose])),
        ("Account", "account", text),
        ("Units", "quantity", number),
        ("Gain", "taxable_gain", money),
        ("Tax saved", "tax_saved", money.toned),
    )
    found = steps or [Note("No sale would save tax this year.")]
    return [*found, Notices("Before you sell", cautions)] if cautions else found


def _year_name(year: Row) -> str:
    return f"{year['fy']}{'' if year['is_complete'] else ' (incomplete)'}"


def _other_income(year: Row, money: Money) -> list[Block]:
    names = {"speculative_gain": "intraday gains", "dividend_income": "dividends"}
    parts = [f"{name} of {money(year[column]).text}" for column, name in names.items() if year[column]]
    return (
        [Note(f"Not in these figures, and taxed at the slab rate: {' and '.join(parts)}.")] if parts else []
    )
