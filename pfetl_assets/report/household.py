"""The sections about the household: net worth and cash flow."""

from pfetl_assets.report.blocks import (
    NO_LEDGER,
    UNKNOWN,
    Block,
    Note,
    Row,
    Section,
    Tiles,
    bar,
    day,
    empty_section,
    label,
    percent,
    table,
    text,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import LATEST, Published
from pfetl_assets.wording import counted

_CHART_MONTHS = 24
_PROVISIONAL = "A faded month is provisional: it is not over, or some account's evidence does not cover it."


def net_worth(data: Published) -> Section:
    if not (months := data.rows("FROM Core_Monthly_Fact ORDER BY month")):
        return empty_section(
            "net-worth",
            "Net worth",
            "Add a ledger, a bank statement or a broker's orders to the inbox to see your net worth.",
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
    chart = money_chart("Month by month", months, "closing_date", traces, data.money)
    return Section("net-worth", "Net worth", [chart, *table("Accounts", rows, *columns)])


def cash_flow(data: Published) -> Section:
    months, money = data.rows("FROM Core_Monthly_Fact WHERE income IS NOT NULL ORDER BY month"), data.money
    if not months:
        return empty_section("cash-flow", "Cash flow", f"{NO_LEDGER}income, spending and the budget.")
    month = next((row for row in reversed(months) if not row["is_provisional"]), months[-1])
    name = f"{month['month']:%B %Y}" + (" (provisional)" if month["is_provisional"] else "")
    (rates,) = data.rows("FROM Cashflow_Efficiency_Analytics WHERE month = ?", month["month"])
    budgets = data.rows("FROM Forecast_Budget_Variance WHERE month = ?", month["month"])
    gap = budgets[0]["emergency_fund_gap"] if budgets else None
    cover = UNKNOWN if rates["months_of_cover"] is None else counted(round(rates["months_of_cover"]), "month")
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
        found.append(Note(_PROVISIONAL))
    found += _budget(data, budgets, month, name)
    found += table(
        f"Where it went in {name}",
        [
            {**row, "name": " / ".join(dict.fromkeys((row["category"], row["subcategory"])))}
            for row in spending
        ],
        ("Category", "name", text),
        ("Spent", "amount", money),
        ("Share", "share", bar),
        ("Average", "trailing_average", money),
        ("This year", "year_to_date", money),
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
