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
    rate,
    table,
    text,
)
from pfetl_assets.report.charts import Trace, money_chart
from pfetl_assets.report.published import LATEST, Published
from pfetl_assets.wording import counted

_CHART_MONTHS = 24
_PROVISIONAL = "A faded month is provisional: it is not over, or some account's evidence does not cover it."
_ADJUSTMENTS = (
    "An adjustment is neither earned nor spent. It is an opening balance, a value entered for the first time, "
    "or money that came from or went outside these books."
)
_NO_END = "A loan has an end once the balances file gives its rate, and its instalments repay some of it."
_MONTHS = """SELECT fact.*, nullif(adjustments, 0) AS adjustments
    FROM Core_Monthly_Fact fact JOIN Wealth_Bridge USING (month) ORDER BY month"""
_ACCOUNTS = f"""SELECT account, kind, owners, market_value, valued_on
    FROM Wealth_Asset_Breakdown JOIN d_Account USING (account)
    WHERE {LATEST} AND market_value IS DISTINCT FROM 0 ORDER BY market_value DESC"""
_LOANS = f"""SELECT account, -closing_balance AS owed, rate, interest, ends_on
    FROM Wealth_Asset_Breakdown JOIN d_Account USING (account) LEFT JOIN (
        SELECT account, ends_on, sum(interest) AS interest FROM Loan_Schedule
        WHERE is_projected AND ends_on IS NOT NULL GROUP BY ALL
    ) USING (account)
    WHERE {LATEST} AND kind = 'loan' AND is_in_net_worth AND closing_balance < 0 ORDER BY owed DESC"""


def net_worth(data: Published) -> Section:
    if not (months := data.rows(_MONTHS)):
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
    is_adjusted = any(row["adjustments"] for row in months)
    traces += [Trace("Adjustments", "adjustments", "third", "bar")] if is_adjusted else []
    found: list[Block] = [money_chart("Month by month", months, "closing_date", traces, data.money)]
    found += [Note(_ADJUSTMENTS)] if is_adjusted else []
    people = _people(data, months[-1])
    found += table(
        "Each person's net worth",
        people,
        ("Person", "person", text),
        ("Owns", "assets", data.money),
        ("Owes", "liabilities", data.money),
        ("Net worth", "net_worth_market", data.money),
    )
    found += table(
        "Accounts",
        data.rows(_ACCOUNTS),
        ("Account", "account", text),
        ("Kind", "kind", label),
        *([("Whose", "owners", text)] if people else []),
        ("Value", "market_value", data.money),
        ("Valued on", "valued_on", day),
    )
    return Section("net-worth", "Net worth", [*found, *_loans(data), *_bridge(data)])


def _people(data: Published, month: Row) -> list[Row]:
    """None for a household of one."""
    rows = data.rows("FROM Core_By_Person WHERE month = ? ORDER BY person != 'self', person", month["month"])
    return rows if len(rows) > 1 else []


def _loans(data: Published) -> list[Block]:
    loans = data.rows(_LOANS)
    found = table(
        "Loans",
        loans,
        ("Loan", "account", text),
        ("Owed", "owed", data.money),
        ("Rate", "rate", rate),
        ("Interest to come", "interest", data.money),
        ("Ends on", "ends_on", day),
    )
    return [*found, Note(_NO_END)] if any(row["ends_on"] is None for row in loans) else found


def _bridge(data: Published) -> list[Block]:
    money = data.money
    return table(
        "What changed it each month",
        data.rows("FROM Wealth_Bridge ORDER BY month DESC"),
        ("To", "closing_date", day),
        ("Income", "income", money),
        ("Spending", "expense", money),
        ("Investments", "investment_gain", money.toned),
        ("Currency", "currency_gain", money.toned),
        ("Adjustments", "adjustments", money),
        ("Net worth", "closing", money),
        is_folded=True,
    )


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
    found += table(
        f"Each person in {name}",
        _people(data, month),
        ("Person", "person", text),
        ("Income", "income", money),
        ("Spending", "expense", money),
        ("Saved", "savings", money.toned),
    )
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
