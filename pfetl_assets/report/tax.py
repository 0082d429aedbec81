"""Each person's tax: both regimes, the next advance payment, the department's figures, and sales that would save."""

from pfetl_assets.finance.dates import fy_label, fy_start_year
from pfetl_assets.finance.tax.income.sheet import LINES, notes_of
from pfetl_assets.report.blocks import (
    Block,
    Cell,
    Note,
    Notice,
    Notices,
    Personal,
    Row,
    Section,
    Tile,
    Tiles,
    day,
    empty_section,
    label,
    number,
    short_day,
    table,
    text,
)
from pfetl_assets.report.published import Published

_WHEN = {"book_loss": "This year", "use_exemption": "In a later year, if that sale would be taxed"}
_CAVEAT = (
    "An estimate, which no tax professional has reviewed. pfetl tax prints a year in full, and writes its "
    "schedules."
)


def tax(data: Published) -> Section:
    found: list[Block] = [
        Personal(person, blocks, is_shown_to_all=True)
        for person in data.people
        if (blocks := _tax(data, person))
    ]
    if not found:
        return empty_section(
            "tax", "Tax", "Add statements, a Form 16 or the AIS to the inbox to see your tax."
        )
    return Section("tax", "Tax", [*found, Note(_CAVEAT)], is_personal=True)


def _tax(data: Published, person: str) -> list[Block]:
    whose, start = f" for {person}" if len(data.people) > 1 else "", fy_start_year(data.as_of)
    years = [
        regimes
        for fy in (fy_label(start), fy_label(start - 1))
        if (
            regimes := data.rows(
                "FROM Tax_Computation WHERE person = ? AND fy = ? ORDER BY regime", person, fy
            )
        )
    ]
    advance = data.rows("FROM Tax_Advance_Instalments WHERE person = ? AND is_next", person)
    tiles = [
        *(_year(regimes, whose, data) for regimes in years),
        *(_next_payment(row, data) for row in advance),
    ]
    found: list[Block] = [Tiles(tiles)] if tiles else []
    for regimes in years:
        found += _side_by_side(regimes, whose, data, is_folded=regimes is not years[0])
    return found + _differences(data, person, whose) + _gains(data, person, whose)


def _year(regimes: list[Row], whose: str, data: Published) -> Tile:
    chosen, other = sorted(regimes, key=lambda row: not row["is_chosen"])
    gap = other["tax"] - chosen["tax"]
    against = f"{data.money.short(abs(gap))} {'less' if gap > 0 else 'more'} than" if gap else "the same as"
    remark = f"{chosen['regime'].capitalize()} regime, {against} the {other['regime']}"
    return Tile(f"Tax{whose}, {_year_name(chosen)}", data.money.short(chosen["tax"]), remark)


def _next_payment(row: Row, data: Published) -> Tile:
    cost = (
        f"Waiting would cost {data.money(row['interest']).text}"
        if row["to_pay"]
        else "Nothing is short so far"
    )
    return Tile(f"Advance tax by {short_day(row['due_on'])}", data.money.short(row["to_pay"]), cost)


def _side_by_side(regimes: list[Row], whose: str, data: Published, *, is_folded: bool) -> list[Block]:
    lines = [
        {
            "name": line.label.replace("  ", "\N{EM SPACE}"),
            **{row["regime"]: row[line.column] for row in regimes},
        }
        for column in regimes[0]
        if (line := LINES.get(column)) and (line.is_total or any(row[column] for row in regimes))
    ]
    columns = ((f"{row['regime'].capitalize()} regime", row["regime"], data.money) for row in regimes)
    title = f"Both regimes{whose}, {_year_name(regimes[0])}"
    notes = dict.fromkeys(
        f"{LINES[column].label.strip()} ({kind}): {note}"
        for row in regimes
        for kind, column, note in notes_of(row)
    )
    found = table(title, lines, ("Line", "name", text), *columns, is_folded=is_folded)
    return (
        found if is_folded or not notes else [*found, Notices("What it rests on", list(map(Notice, notes)))]
    )


def _differences(data: Published, person: str, whose: str) -> list[Block]:
    lines = data.rows(
        "FROM Tax_Department_Lines WHERE person = ? ORDER BY fy DESC, abs(difference) DESC", person
    )
    found = table(
        f"Where the department's figures differ{whose}",
        [row for row in lines if row["status"] != "matched"],
        *(
            ("Payer", "payer", text),
            ("Year", "fy", text),
            ("Income", "family", label),
            ("Is", "status", label),
        ),
        *(
            ("Theirs", "stated", data.money),
            ("Ours", "ours", data.money),
            ("Difference", "difference", data.money),
        ),
    )
    agreed = "Every line of the AIS and Form 26AS agrees with the books."
    return found or [
        Note(agreed if lines else f"Add the AIS{whose} to see where the department's figures differ.")
    ]


def _gains(data: Published, person: str, whose: str) -> list[Block]:
    """Statements alone know nothing of gains, so their zeros would mislead."""
    if not data.rows("FROM Investment_By_Person WHERE person = ? LIMIT 1", person):
        return []
    money, years = data.money, data.rows("FROM Tax_Year_Summary WHERE person = ? ORDER BY fy DESC", person)
    history = table(
        f"Gains by year{whose}",
        [{**year, "name": _year_name(year)} for year in years],
        *(
            ("Year", "name", text),
            ("Short-term", "short_term_gain", money),
            ("Long-term", "long_term_gain", money),
        ),
        *(("Intraday", "speculative_gain", money), ("Exemption used", "exemption_used", money)),
        *(("Tax on gains", "whole_tax_on_gains", money), ("Loss carried", "loss_carried_forward", money)),
    )
    soon = table(
        f"Turning long-term soon{whose}",
        data.rows(
            "FROM Tax_Upcoming_Long_Term WHERE person = ? AND tax_saved > 0 ORDER BY long_term_on", person
        ),
        *(("Holding", "name", text), ("On", "long_term_on", day), ("Units", "quantity", number)),
        ("Saved by waiting", "tax_saved", money),
        is_folded=True,
    )
    return [*history, *_harvest(data, person, whose), *soon]


def _harvest(data: Published, person: str, whose: str) -> list[Block]:
    money, plan = data.money, data.rows("FROM Tax_Harvest_Plan WHERE person = ? ORDER BY step", person)
    steps = table(
        f"Harvest plan{whose}",
        [row for row in plan if row["isin"]],
        *(
            ("Sell", "name", text),
            ("Account", "account", text),
            ("Units", "quantity", number),
            ("Worth", "value", money),
        ),
        *(
            ("Priced on", "price_date", day),
            ("Gain", "taxable_gain", money),
            ("Saves", "tax_saved", money.toned),
        ),
        ("When", "purpose", lambda purpose: Cell(_WHEN[purpose])),
    )
    cautions = [
        Notice(f"{row['name'] or 'Keep the losses'}: {row['warnings']}") for row in plan if row["warnings"]
    ]
    found = steps or [Note(f"No sale would save tax{whose} this year.")]
    return [*found, Notices("Before you sell", cautions)] if cautions else found


def _year_name(year: Row) -> str:
    return f"{year['fy']}{'' if year['is_complete'] else ' (incomplete)'}"
