"""The sections that follow the chosen period, which the page's script fills, and the household's commitments."""

from decimal import Decimal

from pfetl_assets.report.blocks import (
    NO_LEDGER,
    Block,
    Note,
    Row,
    Section,
    Slot,
    Tile,
    Tiles,
    day,
    empty_section,
    entry_key,
    label,
    link,
    number,
    rate,
    short_day,
    table,
    text,
)
from pfetl_assets.report.published import Published
from pfetl_assets.warehouse.connection import LATEST
from pfetl_assets.wording import counted

UNUSUAL = """SELECT unusual.*, (SELECT min(date) FROM f_Journal WHERE entry = unusual.entry) AS entry_date
    FROM Cashflow_Unusual unusual"""
_LOANS = f"""SELECT account, -closing_balance AS owed, rate, interest, ends_on
    FROM Wealth_Asset_Breakdown JOIN d_Account USING (account) LEFT JOIN (
        SELECT account, ends_on, sum(interest) AS interest FROM Loan_Schedule
        WHERE is_projected AND ends_on IS NOT NULL GROUP BY ALL
    ) USING (account)
    WHERE {LATEST} AND kind = 'loan' AND is_in_net_worth AND closing_balance < 0 ORDER BY owed DESC"""
_NO_END = "A loan has an end once the balances file gives its rate, and its instalments repay some of it."


def net_worth(data: Published) -> Section:
    remedy = "Add a statement, a ledger or a broker's orders to the inbox to see your net worth."
    return _by_period(data, "net-worth", "Net worth", "Core_Monthly_Fact", remedy)


def cash_flow(data: Published) -> Section:
    remedy = f"{NO_LEDGER}income, spending and the budget."
    return _by_period(data, "cash-flow", "Cash flow", "Core_Monthly_Fact WHERE income IS NOT NULL", remedy)


def entries(data: Published) -> Section:
    return _by_period(data, "entries", "Entries", "f_Journal", f"{NO_LEDGER}its entries.")


def _by_period(data: Published, name: str, title: str, source: str, remedy: str) -> Section:
    if not data.rows(f"SELECT 1 FROM {source} LIMIT 1"):
        return empty_section(name, title, remedy)
    return Section(name, title, [Slot(name)], is_personal=True, has_period=True)


def recurring(data: Published) -> Section:
    series = [
        {
            **row,
            "link": link("entries", text=row["payee"], account=row["account"]),
            "remark": _remark(row, data),
        }
        for row in data.rows("FROM Cashflow_Recurring ORDER BY yearly_cost DESC, payee")
    ]
    flags = [
        {**row, "link": link("recurring", entry=entry_key(row["entry_date"], row["entry"]))}
        for row in data.rows(f"{UNUSUAL} ORDER BY date DESC")
    ]
    if not series and not flags:
        return empty_section(
            "recurring", "Recurring", "No payment has come round three times yet, and none stands out."
        )
    money, running = data.money, [row for row in series if row["status"] != "ended"]
    tiles = [
        Tile(
            f"{kind.capitalize()}s",
            money.short(Decimal(sum(costs))),
            f"a year, in {counted(len(costs), kind)}",
        )
        for kind in ("subscription", "instalment", "premium", "bill")
        if (costs := [row["yearly_cost"] for row in running if row["kind"] == kind])
    ]
    known = (
        ("Payee", "payee", text),
        ("Kind", "kind", label),
        ("Rhythm", "rhythm", label),
        ("Amount", "amount", money),
    )
    found = [
        *([Tiles(tiles)] if tiles else []),
        *table(
            "Worth a second look",
            flags,
            *(("Payee", "payee", text), ("On", "date", day), ("What", "kind", label)),
            *(("Amount", "amount", money), ("Usual", "usual", money), ("Why", "why", text)),
        ),
        *table(
            "Running",
            running,
            *known,
            *(("Next", "next_due", day), ("A year", "yearly_cost", money), ("Note", "remark", text)),
            totals=["yearly_cost"],
        ),
        *table(
            "Ended",
            [row for row in series if row not in running],
            *known,
            ("Last", "last_paid", day),
            is_folded=True,
        ),
    ]
    return Section("recurring", "Recurring", found)


def _remark(series: Row, data: Published) -> str:
    remarks = [
        series["status"] == "missed" and "Overdue.",
        series["changed_on"]
        and f"{data.money(series['earlier_amount']).text} until {short_day(series['changed_on'])}.",
        not series["is_fixed"] and "It varies.",
        series["skipped"] and f"{counted(series['skipped'], 'payment')} skipped.",
    ]
    return " ".join(str(remark) for remark in remarks if remark)


def loans(data: Published) -> Section:
    if not (owed := [{**row, "link": link("entries", account=row["account"])} for row in data.rows(_LOANS)]):
        return empty_section(
            "loans", "Loans", "No loan is known. Give any that you have in the balances file."
        )
    money = data.money
    found = table(
        "What is owed",
        owed,
        *(("Loan", "account", text), ("Owed", "owed", money), ("Rate", "rate", rate)),
        *(("Interest to come", "interest", money), ("Ends on", "ends_on", day)),
        totals=["owed", "interest"],
    )
    found += [Note(_NO_END)] if any(row["ends_on"] is None for row in owed) else []
    return Section(
        "loans", "Loans", [*found, *(block for row in owed for block in _loan(data, row["account"]))]
    )


def _loan(data: Published, loan: str) -> list[Block]:
    money, choices = data.money, data.rows("FROM Loan_Prepayment WHERE account = ? ORDER BY amount", loan)
    found = table(
        f"Prepaying {loan}",
        choices,
        *(
            ("Prepay", "amount", money),
            ("Interest saved", "interest_saved", money),
            ("Months sooner", "months_saved", number),
        ),
        *(("Against debt", "ahead_of_debt", money.toned), ("Against equity", "ahead_of_equity", money.toned)),
    )
    for first in choices[:1]:
        returns = f"{first['debt_return']:.1%} in debt or {first['equity_return']:.1%} in equity"
        found.append(
            Note(
                f"How far prepaying is ahead when the loan would have ended, if the money could earn {returns} after"
                " tax. The equity return is not certain. Any fee, and any deduction for the interest, is left out."
            )
        )
    return found + table(
        f"Schedule of {loan}",
        data.rows("FROM Loan_Schedule WHERE account = ? ORDER BY date", loan),
        *(
            ("On", "date", day),
            ("Is", "is_projected", lambda is_projected: text("To come" if is_projected else "Paid")),
        ),
        *((name.capitalize(), name, money) for name in ("payment", "interest", "principal", "owed")),
        totals=["payment", "interest", "principal"],
        is_folded=True,
    )
