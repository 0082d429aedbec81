"""The section that forecasts when work becomes optional."""

from pfetl_assets.report.blocks import (
    NO_LEDGER,
    Block,
    Note,
    Row,
    Section,
    Tiles,
    empty_section,
    percent,
    table,
    text,
    years,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import LATEST, Published


def independence(data: Published) -> Section:
    title, money = "Independence", data.money
    now = data.rows(f"FROM Wealth_FIRE_Analytics WHERE {LATEST} AND success_probability IS NOT NULL")
    if not now:
        return empty_section(
            "fire", title, f"{NO_LEDGER}a forecast. It needs three complete months of spending."
        )
    (fire,) = now
    early, late = (years(fire[f"months_to_fi_p{level}"]).text.lower() for level in (10, 90))
    tiles = [
        ("Work is optional in", years(fire["months_to_fi_p50"]).text, f"{early} if lucky, {late} if not"),
        (
            "Target",
            money.short(fire["target"]),
            f"Lean {money.short(fire['lean_target'])}, coast {money.short(fire['coast_target'])}",
        ),
        ("Corpus", money.short(fire["corpus"]), f"Saving {money.short(fire['monthly_savings'])} a month"),
        (
            "Paths that succeed",
            percent(fire["success_probability"]).text,
            "They reach the target, and it lasts",
        ),
    ]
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
    return Section("fire", title, [Tiles(tiles), _bands(data, fire), caveat, *scenarios])


def _bands(data: Published, fire: Row) -> Block:
    horizon = (fire["months_to_fi_p90"] or 1200) // 12 + 3
    bands = data.rows("FROM Wealth_FIRE_Bands WHERE years_ahead <= ? ORDER BY years_ahead", max(horizon, 10))
    traces = [
        Trace("10th percentile", "p10", "accent", "edge"),
        Trace("90th percentile", "p90", "accent", "band"),
        Trace("25th percentile", "p25", "accent", "edge"),
        Trace("75th percentile", "p75", "accent", "band"),
        Trace("Median", "p50", "accent"),
        Trace("Target", "target", "second", "dash"),
    ]
    title = "The corpus at today's prices, if saving goes on"
    return money_chart(title, bands, "years_ahead", traces, data.money, axis="Years from now")
