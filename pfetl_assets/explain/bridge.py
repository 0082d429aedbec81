"""The trail from one month's net worth to the next."""

from decimal import Decimal

from pfetl_assets.explain import accounts, household
from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.postings import IN_MONTH, select, traced

_TERMS = ("income", "expense", "investment_gain", "currency_gain", "adjustments")
# The kinds of account that a term is posted to, and the balance whose change adds to it with no posting.
_PARTS = {
    "investment_gain": (["gain"], "unrealized_gain - unrealized_currency_gain", "Unrealized gain on"),
    "currency_gain": (["currency"], "unrealized_currency_gain", "Unrealized currency gain on"),
    "adjustments": (
        ["opening", "adjustment"],
        "CASE WHEN is_in_net_worth THEN 0 ELSE -closing_balance END",
        "Left out of net worth with",
    ),
}


def bridge(data: Evidence, row: Row) -> Step:
    opening, closing = data.money(row["opening"]), data.money(row["closing"])
    terms = [
        Step(f"{term.replace('_', ' ').capitalize()} {data.money(row[term])}", figure(data, row, term) or [])
        for term in _TERMS
    ]
    provisional = " (provisional)" if row["is_provisional"] else ""
    return Step(f"{row['month']:%B %Y}: net worth went from {opening} to {closing}{provisional}", terms)


def figure(data: Evidence, row: Row, column: str) -> list[Step] | None:
    if column in ("income", "expense"):
        return household.categories(data, row, column)
    if column == "closing":
        return household.balances(data, row, "net_worth_market")
    if column == "opening":
        before = data.rows("FROM Wealth_Bridge WHERE month = ? - INTERVAL 1 MONTH", row["month"])
        return [step for last in before for step in household.balances(data, last, "net_worth_market")]
    if column not in _PARTS:
        return None
    kinds, balance, title = _PARTS[column]
    posted = select(data, f"account_kind IN ? AND {IN_MONTH}", kinds, row["month"])
    return [*traced(data, posted, sign=-1), *_changes(data, row, balance, title)]


def _changes(data: Evidence, row: Row, balance: str, title: str) -> list[Step]:
    """How far each account's `balance` moved in the month. An account with no row has none."""
    sql = f"SELECT *, {balance} AS part FROM Wealth_Asset_Breakdown WHERE month = ? - to_months(?)"
    now, before = ({each["account"]: each for each in data.rows(sql, row["month"], ago)} for ago in (0, 1))
    steps = []
    for name in sorted({*now, *before}):
        was, is_now = (_part(rows.get(name)) for rows in (before, now))
        change = None if was is None or is_now is None else is_now - was
        if change != 0:
            figures = f"{data.money(change)}, from {data.money(was)} to {data.money(is_now)}"
            steps.append(
                Step(f"{title} {name}: {figures}", accounts.valuation(data, now[name]) if name in now else [])
            )
    return steps


def _part(account: Row | None) -> Decimal | None:
    return account["part"] if account else Decimal(0)
