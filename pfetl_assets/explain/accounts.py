"""Trails for an account: its month, its whole life, an owner's share of it, and a loan's payments."""

from decimal import Decimal
from itertools import groupby

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.postings import IN_MONTH, on_accounts, select, traced
from pfetl_assets.explain.rates import exchange_rate
from pfetl_assets.finance.books.marts.wealth import FLOWS
from pfetl_assets.wording import percent, plain

_HOLDINGS = """FROM w_Positions JOIN w_Broker_Accounts USING (account, isin) WHERE closing_date = ?
    AND CASE WHEN closing_date >= in_ledger_from THEN ledger_account ELSE booked_as END = ?
    ORDER BY market_value DESC"""


def account(data: Evidence, row: Row) -> Step:
    """`row` is of Wealth_Asset_Breakdown."""
    figures = (
        f"balance {data.money(row['closing_balance'])}, adding {data.money(row['market_value'])} to net worth"
    )
    return Step(f"{row['account']} on {row['closing_date']}: {figures}", workings(data, row))


def workings(data: Evidence, row: Row) -> list[Step]:
    return [*_month(data, row), *valuation(data, row)]


def _month(data: Evidence, row: Row) -> list[Step]:
    rows = select(data, f"account = ? AND {IN_MONTH}", row["account"], row["month"])
    return [Step(f"Opening balance {data.money(row['opening_balance'])}"), *traced(data, rows)]


def figure(data: Evidence, row: Row, column: str) -> list[Step] | None:
    if column in FLOWS:
        flows, sign = FLOWS[column]
        rows = select(data, f"account = ? AND {IN_MONTH} AND flow IN ?", row["account"], row["month"], flows)
        return traced(data, rows, sign)
    if column == "opening_balance":
        return _by_month(data, select(data, "account = ? AND date < ?", row["account"], row["month"]))
    if column == "unrealized_gain":
        return valuation(data, row)
    return workings(data, row) if column in ("closing_balance", "market_value") else None


def valuation(data: Evidence, row: Row) -> list[Step]:
    """The exchange rate, stated value and prices behind an account's value."""
    name, day = row["account"], row["closing_date"]
    steps = exchange_rate(data, row["currency"], day) if row["currency"] != data.currency else []
    sql = "FROM w_Balance_Entries WHERE lower(account) = lower(?) AND date <= ? ORDER BY date DESC LIMIT 1"
    for stated in data.rows(sql, name, day):
        title = f"Its last stated balance is {data.money(stated['balance'])}, of {stated['date']}"
        steps.append(Step(title, data.source("bronze.r_Manual_Balances", stated)))
    for held in data.rows(_HOLDINGS, day, name):
        figures = f"cost {data.money(held['book_cost'])}, worth {data.money(held['market_value'])}"
        priced = f"priced {held['price_date']}" if held["price_date"] else "with no price"
        steps.append(Step(f"{plain(held['quantity'])} of {data.name(held['isin'])}: {figures}, {priced}"))
    if not row["is_in_net_worth"]:
        steps.append(
            Step("It is outside net worth: the ledger has deleted it, or leaves it out of its totals.")
        )
    return steps


def whole_account(data: Evidence, row: Row) -> Step:
    """`row` is of d_Account. Income and equity are credits, and are shown as positive."""
    rows = select(data, "account = ?", row["account"])
    sign = -1 if row["side"] in ("income", "equity") else 1
    total = data.money(sum((each["amount"] for each in rows), Decimal(0)) * sign)
    known = [
        f"{name.capitalize()}: {row[name]}" for name in ("side", "kind", "owners", "evidence") if row[name]
    ]
    steps = [Step(" | ".join(known), is_cells=True), *_by_month(data, rows, sign)]
    sql = "FROM Wealth_Asset_Breakdown WHERE account = ? AND closing_date = ?"
    steps += [step for now in data.rows(sql, row["account"], data.as_of) for step in valuation(data, now)]
    return Step(f"{row['account']} on {data.as_of}: {'balance' if row['role'] else 'total'} {total}", steps)


def _by_month(data: Evidence, rows: list[Row], sign: int = 1) -> list[Step]:
    months, total = [], Decimal(0)
    pairs = zip(rows, traced(data, rows, sign), strict=True)
    for month, group in groupby(pairs, key=lambda pair: f"{pair[0]['date']:%B %Y}"):
        own, steps = zip(*group, strict=True)
        change = sum((each["amount"] for each in own), Decimal(0)) * sign
        total += change
        months.append(Step(f"{month}: {data.money(change)}, making {data.money(total)}", steps))
    return months


def share(data: Evidence, row: Row) -> Step:
    """`row` is of Wealth_By_Person."""
    (whole,) = data.rows(
        "FROM Wealth_Asset_Breakdown WHERE month = ? AND account = ?", row["month"], row["account"]
    )
    (owner,) = data.rows(
        "FROM d_Account_Owner WHERE account = ? AND person = ?", row["account"], row["person"]
    )
    whose = f"{row['person']}'s {plain(owner['share'] * 100)}% of {row['account']}"
    return Step(
        f"{whose} on {row['closing_date']}: {data.money(row['market_value'])}", [account(data, whole)]
    )


def loan_payment(data: Evidence, row: Row) -> Step:
    """`row` is of Loan_Schedule. A payment to come rests on the last that was made."""
    payment, interest, principal, owed = (
        data.money(row[name]) for name in ("payment", "interest", "principal", "owed")
    )
    figures = f"payment {payment}, of interest {interest} and principal {principal}, leaving {owed} owed"
    title = f"{row['account']} on {row['date']}: {figures}"
    if row["is_projected"]:
        before = data.money(row["owed"] + row["principal"])
        sql = "FROM Loan_Schedule WHERE account = ? AND NOT is_projected ORDER BY date DESC LIMIT 1"
        return Step(
            f"{title} (projected)",
            [
                Step(f"The interest is a twelfth of {percent(row['rate'])} of the {before} then owed."),
                *(loan_payment(data, last) for last in data.rows(sql, row["account"])),
            ],
        )
    rows = select(
        data,
        "date = $1 AND (account = $2 OR loan = $2 AND account_kind = 'expense')",
        row["date"],
        row["account"],
    )
    sql = "FROM w_Balance_Entries WHERE lower(account) = lower(?) AND rate IS NOT NULL ORDER BY date"
    rates = [
        Step(
            f"Rate {percent(line['rate'])}, stated on {line['date']}",
            data.source("bronze.r_Manual_Balances", line),
        )
        for line in data.rows(sql, row["account"])
    ]
    return Step(title, [*on_accounts(data, rows), *rates])
