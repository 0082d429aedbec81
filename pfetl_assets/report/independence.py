"""The section that forecasts when work becomes optional."""

from pfetl_assets.report.blocks import (
    Block,
    Note,
    Row,
    Section,
    Tile,
    Tiles,
    bar,
    day,
    empty_section,
    percent,
    table,
    text,
    years,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import Published
from pfetl_assets.warehouse.connection import LATEST

_NO_GOALS = (
    "Add goals, such as a child's education, under [[fire.goals]] in pfetl.toml to see the chance of each."
)
_NO_AGE = "With no birth date in pfetl.toml, money that is locked until an age counts as free."


def independence(data: Published) -> Section:
    title, money = "Independence", data.money
    now = data.rows(f"FROM Wealth_FIRE_Analytics WHERE {LATEST} AND success_probability IS NOT NULL")
    if not now:
        remedy = "The forecast needs three complete months of spending. Add statements that cover them."
        if data.rows(f"FROM Core_Monthly_Fact WHERE {LATEST} AND net_worth_market IS NULL"):
            remedy = "The forecast needs the value of every holding. Data health names those with no price."
        return empty_section("fire", title, remedy)
    (fire,) = now
    saving = f"Saving {money.short(fire['monthly_savings'])} a month"
    if fire["monthly_savings"] < 0:
        saving = f"Spending {money.short(-fire['monthly_savings'])} a month more than is earned"
    elif fire["monthly_instalments"]:
        saving += f", of which {money.short(fire['monthly_instalments'])} goes to loans until they end"
    tiles = [
        _when(fire),
        Tile(
            "Target",
            money.short(fire["target"]),
            f"Lean {money.short(fire['lean_target'])}, coast {money.short(fire['coast_target'])}",
        ),
        Tile("Corpus, less debts", money.short(fire["corpus"]), saving),
        Tile(
            "Paths that succeed",
            percent(fire["success_probability"]).text,
            "They reach the target, and it lasts",
        ),
    ]
    goals = table(
        "Goals",
        data.rows("FROM Wealth_FIRE_Goals ORDER BY first_due"),
        *(("Goal", "goal", text), ("From", "first_due", day), ("To", "last_due", day)),
        *(("Cost today", "cost", money), ("Chance", "probability", bar)),
    )
    scenarios = table(
        "What would change it",
        data.rows("FROM Wealth_FIRE_Scenarios"),
        ("If", "description", text),
        ("Time to target", "months_to_fi_p50", years),
        ("Paths that succeed", "success_probability", percent),
    )
    caveat = Note(
        "The bands hold half and four fifths of the simulated paths. This is a model, and no promise."
    )
    horizon = max((fire["months_to_fi_p90"] or 1200) // 12 + 3, 10)
    bands = data.rows("FROM Wealth_FIRE_Bands WHERE years_ahead <= ? ORDER BY years_ahead", horizon)
    across = ("years_ahead", "Years from now") if bands[0]["age"] is None else ("age", "Age")
    by_year = table(
        "The chance of being there",
        bands,
        (across[1], across[0], text),
        ("Chance", "fi_probability", bar),
        is_folded=True,
    )
    found = [
        Tiles(tiles),
        _bands(bands, *across),
        caveat,
        *(goals or [Note(_NO_GOALS)]),
        *scenarios,
        *by_year,
    ]
    return Section("fire", title, [*found, Note(_NO_AGE)] if across[0] != "age" else found)


def _when(fire: Row) -> Tile:
    early, middle, late = (fire[f"months_to_fi_p{level}"] for level in (10, 50, 90))
    if middle is None:
        return Tile(
            "Independence", "Not in sight", f"{percent(fire['fi_probability']).text} of the paths get there"
        )
    if middle == 0:
        return Tile("Work is optional", "Now", "The corpus covers the target")
    age = f"At about {fire['age_at_fi']}. " if fire["age_at_fi"] else ""
    unlucky = "not in sight" if late is None else years(late).text
    return Tile(
        "Work is optional in", years(middle).text, f"{age}{years(early).text} if lucky, {unlucky} if not"
    )


def _bands(bands: list[Row], across: str, axis: str) -> Block:
    traces = [
        Trace("10th percentile", "p10", "accent", "edge"),
        Trace("90th percentile", "p90", "accent", "band"),
        Trace("25th percentile", "p25", "accent", "edge"),
        Trace("75th percentile", "p75", "accent", "band"),
        Trace("Median", "p50", "accent"),
        Trace("Target", "target", "second", "dash"),
    ]
    title = "The corpus at today's prices, if saving goes on"
    return money_chart(title, bands, across, traces, axis)
