"""The sections about the household: the opening, net worth, cash flow and independence."""

from datetime import date

from pfetl_assets.report import blocks
from pfetl_assets.report.blocks import (
    Block,
    Note,
    Notices,
    Row,
    Section,
    Tiles,
    bar,
    day,
    label,
    percent,
    table,
    text,
    years,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import LATEST, Published
from pfetl_assets.warehouse.changes import DUE_AFTER_DAYS
from pfetl_assets.wording import counted

_SHOWN = 5
_CHART_MONTHS = 24
_NO_LEDGER = "Add a Money Manager backup or a bank statement to the inbox to see "


def opening(data: Published) -> Section:
    months, money = data.rows(f"FROM Core_Monthly_Fact WHERE {LATEST}"), data.money
    tiles = [
        (
            "Net worth",
            money.short(row["net_worth_market"]),
            f"{money(row['net_worth_market']).text} at market value",
        )
        for row in months
    ]
    tiles += [
        ("Liquid assets", money.short(row["liquid_assets"]), f"Debts are {money.short(row['liabilities'])}")
        for row in months
    ]
    tiles += [
        ("Portfolio", money.short(row["market_value"]), f"XIRR {percent(row['xirr']).text}")
        for row in data.rows(f"FROM Investment_By_Portfolio WHERE {LATEST}")
    ]
    tiles += [
        ("Independence", percent(row["coverage"]).text, f"of a target of {money.short(row['target'])}")
        for row in data.rows(f"FROM Wealth_FIRE_Analytics WHERE {LATEST} AND coverage IS NOT NULL")
    ]
    if not tiles:
        empty = Note("Nothing is here yet. Put your exports in the inbox, and run pfetl again.", True)
        return Section("overview", "Overview", [empty, *_attention(data)])
    notices = _attention(data) or [Note("Nothing needs attention.")]
    return Section("overview", "Overview", [Tiles(tiles), *notices])


def _attention(data: Published) -> list[Block]:
    # The as-of date follows the evidence, so by that alone the newest source would never fall due.
    sql = "FROM m_Source_Freshness WHERE is_due OR ? - latest > ? ORDER BY latest"
    stale = [_due(row) for row in data.rows(sql, date.today(), DUE_AFTER_DAYS)]
    changes = [
        _change(row, data)
        for row in data.rows("FROM m_Changes ORDER BY person IS NULL, period DESC, measure")
    ]
    warnings = [row["message"] for row in data.rows("FROM m_Attention")]
    lists = (
        ("Download next", stale),
        ("Past figures that the last run changed", changes),
        ("Warnings", warnings),
    )
    return [Notices(title, _first(items)) for title, items in lists if items]


def _due(source: Row) -> str:
    account = f" for {source['account']}" if source["account"] else ""
    return f"{label(source['kind']).text}{account}: the last ends on {day(source['latest']).text}."


def _change(row: Row, data: Published) -> str:
    subject = f"{row['person']}, {row['period']}" if row["person"] else row["period"]
    before, after = (data.money(row[name]).text for name in ("was", "is_now"))
    measure = label(row["measure"].removesuffix("_market")).text.lower()
    return f"{subject}: {measure} was {before}, and is {after}."


def _first(items: list[str]) -> list[str]:
    more = [f"And {len(items) - _SHOWN} more, under Data health."] if len(items) > _SHOWN else []
    return [*items[:_SHOWN], *more]


def net_worth(data: Published) -> Section:
    if not (months := data.rows("FROM Core_Monthly_Fact ORDER BY month")):
        return Section(
            "net-worth",
            "Net worth",
            [
                Note(
                    "Add a ledger, a bank statement or a broker's orders to the inbox to see your net worth.",
                    True,
                )
            ],
        )
    traces = [
        Trace("Market", "net_worth_market", "accent", "area"),
        Trace("Book", "net_worth_book", "muted", "dash"),
        Trace(f"At {months[0]['month']:%Y} prices", "net_worth_real", "second", "dash"),
    ]
    accounts = data.rows(
        f"FROM Wealth_Asset_Breakdown WHERE {LATEST} AND market_value IS DISTINCT FROM 0 ORDER BY market_value DESC"
    )
    rows = [
        {
            **row,
            "account": row["account"] + (" (unrealized gain)" if row["source"] == "unrealized_gain" else ""),
        }
        for row in accounts
    ]
    columns = (
        ("Account", "account", text),
        ("Kind", "role", label),
        ("Value", "market_value", data.money),
        ("Valued on", "valued_on", day),
    )
    return Section(
        "net-worth",
        "Net worth",
        [
            money_chart("Month by month", months, "closing_date", traces, data.money),
            *table("Accounts", rows, *columns),
        ],
    )


def cash_flow(data: Published) -> Section:
    months, money = data.rows("FROM Core_Monthly_Fact WHERE income IS NOT NULL ORDER BY month"), data.money
    if not months:
        return Section(
            "cash-flow", "Cash flow", [Note(f"{_NO_LEDGER}income, spending and the budget.", True)]
        )
    month = next((row for row in reversed(months) if not row["is_provisional"]), months[-1])
    name = f"{month['month']:%B %Y}" + (" (provisional)" if month["is_provisional"] else "")
    (rates,) = data.rows("FROM Cashflow_Efficiency_Analytics WHERE month = ?", month["month"])
    budgets = data.rows("FROM Forecast_Budget_Variance WHERE month = ?", month["month"])
    gap = budgets[0]["emergency_fund_gap"] if budgets else None
    cover = (
        blocks.UNKNOWN
        if rates["months_of_cover"] is None
        else counted(round(rates["months_of_cover"]), "month")
    )
    tiles = [
        ("Income", money.short(month["income"]), name),
        ("Spending", money.short(month["expense"]), name),
        (
            "Saved",
            percent(rates["savings_rate"]).text,
            f"{percent(rates['investment_rate']).text} was invested",
        ),
        ("Emergency fund", cover, f"{money.short(gap)} short of the target" if gap else "of spending"),
    ]
    traces = [Trace("Income", "income", "accent", "bar"), Trace("Spending", "expense", "second", "bar")]
    spending = data.rows(
        "FROM Cashflow_Expense_Breakdown WHERE month = ? AND amount != 0 ORDER BY amount DESC", month["month"]
    )
    found: list[Block] = [
        Tiles(tiles),
        money_chart("Income and spending", months[-_CHART_MONTHS:], "month", traces, money),
    ]
    if any(row["is_provisional"] for row in months[-_CHART_MONTHS:]):
        found.append(
            Note(
                "A faded month is provisional: it is not over, or some account's evidence does not cover it."
            )
        )
    found += _budget(data, budgets, month, name)
    found += table(
        f"Where it went in {name}",
        [
            {**row, "name": " / ".join(dict.fromkeys((row["category"], row["subcategory"])))}
            for row in spending
        ],
        *(("Category", "name", text), ("Spent", "amount", money), ("Share", "share", bar)),
        *(("Average", "trailing_average", money), ("This year", "year_to_date", money)),
    )
    return Section("cash-flow", "Cash flow", found)


def _budget(data: Published, budgets: list[Row], month: Row, name: str) -> list[Block]:
    parts = {"core": "Core spending", "other": "Other spending", "investment": "Investment"}
    lines: list[Row] = [
        {"name": title} | {key: row[f"{part}_{key}"] for key in ("budget", "actual", "variance")}
        for row in budgets
        for part, title in parts.items()
    ]
    lines += data.rows("FROM Forecast_Category_Limits WHERE month = ?", month["month"])
    money = data.money
    return table(
        f"Budget for {name}",
        lines,
        ("For", "name", text),
        ("Budget", "budget", money),
        ("Actual", "actual", money),
        ("Better by", "variance", money.toned),
    )


def independence(data: Published) -> Section:
    title, money = "Independence", data.money
    if not (
        now := data.rows(f"FROM Wealth_FIRE_Analytics WHERE {LATEST} AND success_probability IS NOT NULL")
    ):
        return Section(
            "fire",
            title,
            [Note(f"{_NO_LEDGER}a forecast. It needs three complete months of spending.", True)],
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
    horizon = (fire["months_to_fi_p90"] or 1200) // 12 + 3
    bands = data.rows("FROM Wealth_FIRE_Bands WHERE years_ahead <= ? ORDER BY years_ahead", max(horizon, 10))
    traces = [
        *(
            Trace("10th percentile", "p10", "accent", "edge"),
            Trace("90th percentile", "p90", "accent", "band"),
        ),
        *(
            Trace("25th percentile", "p25", "accent", "edge"),
            Trace("75th percentile", "p75", "accent", "band"),
        ),
        *(Trace("Median", "p50", "accent"), Trace("Target", "target", "second", "dash")),
    ]
    scenarios = table(
        "What would change it",
        data.rows("FROM Wealth_FIRE_Scenarios"),
        *(
            ("If", "description", text),
            ("Time to target", "months_to_fi_p50", years),
            ("Paths that succeed", "success_probability", percent),
        ),
    )
    chart = money_chart(
        "The corpus at today's prices, if saving goes on",
        bands,
        "years_ahead",
        traces,
        money,
        axis="Years from now",
    )
    return Section(
        "fire",
        title,
        [
            Tiles(tiles),
            chart,
            Note(
                "The bands hold half and four fifths of the simulated paths. This is a model, and no promise."
            ),
            *scenarios,
        ],
    )
