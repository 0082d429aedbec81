"""Trails for a month's figures."""

from pfetl_assets.explain.evidence import Evidence, Row, Step
from pfetl_assets.explain.rates import exchange_rate
from pfetl_assets.wording import plain

_IN_MONTH = "date_trunc('month', date) = ?"


def month(data: Evidence, row: Row) -> Step:
    (fact,) = data.rows("FROM Core_Monthly_Fact WHERE month = ?", row["month"])
    accounts = data.rows(
        "FROM Wealth_Asset_Breakdown WHERE month = ? AND market_value IS DISTINCT FROM 0 ORDER BY market_value DESC",
        row["month"],
    )
    steps = [_flow(data, fact, kind) for kind in ("income", "expense") if fact[kind] is not None]
    values = [
        Step(f"{each['account']}: {data.money(each['market_value'])}", _valuation(data, each))
        for each in accounts
    ]
    entries = f"pfetl explain Wealth_Asset_Breakdown month={row['month']:%Y-%m}"
    values.append(Step(f"`{entries}` gives each account's opening balance and entries."))
    worth = f"Net worth {data.money(fact['net_worth_market'])} at market value, on {fact['closing_date']}"
    steps.append(Step(worth, values))
    waiting = f", waiting for {fact['waiting_for']}" if fact["waiting_for"] else ""
    provisional = f" (provisional{waiting})" if fact["is_provisional"] else ""
    return Step(f"{row['month']:%B %Y}{provisional}", steps)


def _flow(data: Evidence, fact: Row, kind: str) -> Step:
    sql = f"FROM Cashflow_{kind}_Breakdown WHERE month = ? AND entries > 0 ORDER BY amount DESC"
    parts = [subcategory(data, each, kind) for each in data.rows(sql, fact["month"])]
    return Step(f"{kind.capitalize()} {data.money(fact[kind])}", parts)


def subcategory(data: Evidence, row: Row, kind: str) -> Step:
    sql = (
        f"FROM w_Movements WHERE kind = ? AND category = ? AND subcategory = ? AND {_IN_MONTH} ORDER BY date"
    )
    entries = data.rows(sql, kind, row["category"], row["subcategory"], row["month"])
    name = " / ".join(dict.fromkeys((row["category"], row["subcategory"])))
    return Step(
        f"{name}, {row['month']:%b %Y}: {data.money(row['amount'])}",
        [_entry(data, entry) for entry in entries],
    )


def account(data: Evidence, row: Row) -> Step:
    entries = data.rows(
        f"FROM w_Movements WHERE account = ? AND {_IN_MONTH} ORDER BY date", row["account"], row["month"]
    )
    steps = (
        [Step(f"Opening balance {data.money(row['opening_balance'])}")] if row["source"] == "ledger" else []
    )
    steps += [*(_entry(data, entry) for entry in entries), *_valuation(data, row)]
    figures = (
        f"balance {data.money(row['closing_balance'])}, adding {data.money(row['market_value'])} to net worth"
    )
    return Step(f"{row['account']} on {row['closing_date']}: {figures}", steps)


def _entry(data: Evidence, entry: Row) -> Step:
    other = f" ({entry['other_account']})" if entry["other_account"] else ""
    kind = entry["kind"].replace("_", " ")
    title = f"{entry['date']} {kind}{other} in {entry['account']}: {data.money(entry['amount'])}"
    return Step(title, data.source("silver.w_Movements", entry))


def _valuation(data: Evidence, row: Row) -> list[Step]:
    """What makes its value other than the sum of its entries."""
    name, day = row["account"], row["closing_date"]
    steps = exchange_rate(data, row["currency"], day)
    for stated in data.rows("FROM w_Valued_Balances WHERE account = ? AND closing_date = ?", name, day):
        steps.append(
            Step(
                f"Valued from its balance of {stated['valued_on']}",
                data.source("silver.w_Valued_Balances", stated),
            )
        )
    sql = """FROM w_Positions JOIN w_Broker_Accounts USING (account) WHERE closing_date = $1
        AND CASE WHEN closing_date >= in_ledger_from AND ledger_account IS NOT NULL THEN ledger_account = $2
        ELSE $2 IN (account, account || ' (holdings)') END ORDER BY market_value DESC"""
    for held in data.rows(sql, day, name):
        figures = f"cost {data.money(held['book_cost'])}, worth {data.money(held['market_value'])}"
        steps.append(
            Step(
                f"{plain(held['quantity'])} of {data.name(held['isin'])}: {figures}, priced {held['price_date']}"
            )
        )
    return steps
