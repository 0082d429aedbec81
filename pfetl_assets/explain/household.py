"""Trails for a month's figures, the household's or one person's."""

from collections.abc import Callable

from pfetl_assets.explain import accounts
from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.postings import IN_MONTH, select, traced
from pfetl_assets.wording import plain

_SIDES = ("income", "expense")
_IS_DEBT = "coalesce(market_value < 0 AND role != 'investment', false)"
# Each balance of a month: the accounts in it, and the column and sign with which they count.
_BALANCES = {
    "net_worth_market": ("true", "market_value", 1),
    "net_worth_book": ("is_in_net_worth", "closing_balance", 1),
    "assets": (f"NOT {_IS_DEBT}", "market_value", 1),
    "liabilities": (_IS_DEBT, "market_value", -1),
    "liquid_assets": (f"is_liquid AND NOT {_IS_DEBT}", "market_value", 1),
    "foreign_exposure": ("true", "foreign_exposure", 1),
}


def month(data: Evidence, fact: Row) -> Step:
    """`fact` is of Core_Monthly_Fact or Core_By_Person."""
    worth = data.money(fact["net_worth_market"])
    values = balances(data, fact, "net_worth_market", accounts.valuation)
    values.append(Step("Ask for net_worth_market to see each account's postings.", is_cells=True))
    steps = [
        Step(f"Net worth {worth} at market value, on {fact['closing_date']}", values),
        *_flows(data, fact),
    ]
    whose = f"{fact['person']}, " if "person" in fact else ""
    waiting = f", waiting for {fact['waiting_for']}" if fact.get("waiting_for") else ""
    provisional = f" (provisional{waiting})" if fact["is_provisional"] else ""
    flows = ", ".join(f"{side} {data.money(fact[side])}" for side in _SIDES)
    return Step(f"{whose}{fact['month']:%B %Y}: net worth {worth}, {flows}{provisional}", steps)


def figure(data: Evidence, fact: Row, column: str) -> list[Step] | None:
    if column in _SIDES:
        return categories(data, fact, column)
    if column in _BALANCES:
        return balances(data, fact, column)
    return _flows(data, fact) if column == "savings" else None


def _flows(data: Evidence, fact: Row) -> list[Step]:
    return [
        Step(f"{side.capitalize()} {data.money(fact[side])}", categories(data, fact, side))
        for side in _SIDES
        if fact[side] is not None
    ]


def balances(
    data: Evidence, fact: Row, name: str, detail: Callable[[Evidence, Row], list[Step]] = accounts.workings
) -> list[Step]:
    """What each account adds to one of the month's balances, with the `detail` of the whole account."""
    condition, column, sign = _BALANCES[name]
    table, whose = (
        ("Wealth_By_Person", "person = $2") if "person" in fact else ("Wealth_Asset_Breakdown", "$2 IS NULL")
    )
    parts = data.rows(
        f"SELECT account, {column} * {sign} AS part FROM {table} WHERE month = $1 AND {whose} AND {condition}"
        f" AND {column} IS DISTINCT FROM 0 ORDER BY part DESC",
        *(fact["month"], fact.get("person")),
    )
    sql = "FROM Wealth_Asset_Breakdown WHERE month = ?"
    wholes = {row["account"]: row for row in data.rows(sql, fact["month"])}
    notes = _share_notes(data, fact.get("person"))
    return [
        Step(
            f"{each['account']}: {data.money(each['part'])}{notes.get(each['account'], '')}",
            detail(data, wholes[each["account"]]),
        )
        for each in parts
    ]


def _share_notes(data: Evidence, person: str | None) -> dict[str, str]:
    """A remark for each account that the person owns only a part of."""
    owned = data.rows("FROM d_Account_Owner WHERE person = ? AND share != 1", person)
    return {row["account"]: f" ({person}'s share is {plain(row['share'] * 100)}%)" for row in owned}


def categories(data: Evidence, fact: Row, side: str) -> list[Step]:
    if "person" in fact:
        sql = "FROM Cashflow_By_Person WHERE month = ? AND person = ? AND side = ? ORDER BY amount DESC"
        rows = data.rows(sql, fact["month"], fact["person"], side)
    else:
        sql = f"FROM Cashflow_{side}_Breakdown WHERE month = ? AND entries > 0 ORDER BY amount DESC"
        rows = data.rows(sql, fact["month"])
    return [subcategory(data, row, side) for row in rows]


def subcategory(data: Evidence, row: Row, side: str) -> Step:
    """`row` is of a breakdown of the household's, or of Cashflow_By_Person."""
    name = " / ".join(dict.fromkeys((row["category"], row["subcategory"])))
    whose = f"{row['person']}, " if "person" in row else ""
    return Step(
        f"{whose}{name}, {row['month']:%b %Y}: {data.money(row['amount'])}", _entries(data, row, side)
    )


def category_figure(data: Evidence, row: Row, column: str, side: str) -> list[Step] | None:
    if column == "year_to_date":
        sql = f"""FROM Cashflow_{side}_Breakdown WHERE category = ? AND subcategory = ? AND fy = ?
            AND month <= ? AND entries > 0 ORDER BY month"""
        months = data.rows(sql, *(row[name] for name in ("category", "subcategory", "fy", "month")))
        return [subcategory(data, each, side) for each in months]
    return _entries(data, row, side) if column == "amount" else None


def _entries(data: Evidence, row: Row, side: str) -> list[Step]:
    """A posting is the person's if a correction says so, or else by their share of the account that paid."""
    condition = f"account_kind = ? AND top_category = ? AND subcategory = ? AND {IN_MONTH}"
    rows = select(data, condition, side, row["category"], row["subcategory"], row["month"])
    if person := row.get("person"):
        owned = {each["account"] for each in data.rows("FROM d_Account_Owner WHERE person = ?", person)}
        rows = [
            each
            for each in rows
            if (each["person"] == person if each["person"] else each["other_account"] in owned)
        ]
    notes = _share_notes(data, person) if person else {}
    return [
        Step(step.text + ("" if each["person"] else notes.get(each["other_account"], "")), step.under)
        for each, step in zip(rows, traced(data, rows, -1 if side == "income" else 1), strict=True)
    ]
