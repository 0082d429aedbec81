"""Invented households, in a user's terms: statements in; balances, income, spending and questions out.

A row is (day/month of 2025, narration, amount), with money in positive.
"""

from datetime import date
from itertools import accumulate

import polars as pl
import pytest

from pfetl_assets.finance.books.marts.facts import IS_ON_REAL_ACCOUNT
from pfetl_assets_tests.pipeline import Pipeline

BANK, OTHER_BANK, VISA = "HDFC 1234", "HDFC 5678", "Visa 9876"
CARD = {"date": "Posted", "narration": "Merchant", "amount": "Value", "is_card": True}
SHARE, FUND, FOREIGN_SHARE = "INEZ00001012", "INFZ00001029", "US0378331005"


def on(day):
    return date(2025, *map(int, reversed(day.split("/"))))


def hdfc(*rows, opening=10_000, number="50100000001234", period=None, holder=None):
    """The delimited layout. Downloads have no title lines; a workbook saved as text does."""
    lines = [f"Account No :{number}" if number else ""]
    if holder:
        lines.insert(0, f"Name: {holder}")
    if period:
        lines.append("Statement From  :  {}/2025  To  :  {}/2025".format(*period))
    lines.append(" Date ,Narration ,Value Dat,Debit Amount ,Credit Amount ,Chq/Ref Number ,Closing Balance")
    balances = list(accumulate((amount for *_, amount in rows), initial=opening))[1:]
    for (day, narration, amount), balance in zip(rows, balances, strict=True):
        figures = f"  {max(-amount, 0):.2f} ,  {max(amount, 0):.2f} ,0000 ,  {balance:.2f} "
        lines.append(f" {day}/2025 ,{narration}   ,{day}/2025 ,{figures}")
    return "\n".join(lines) + "\n"


def bank(*rows, **options):
    """Nila Varma's main account, with enough in it for anything."""
    return hdfc(*rows, **{"opening": 900_000, "period": ("01/01", "30/06"), "holder": "NILA VARMA"} | options)


def other_bank(*rows, **options):
    return bank(*rows, **{"opening": 0, "number": "50100000005678"} | options)


def card(*rows, title=""):
    lines = (f"{day}/2025,{text},{abs(amount)}{' Cr' * (amount > 0)}\n" for day, text, amount in rows)
    return f"Card No: 4000-XXXX-XXXX-9876\n{title}Posted,Merchant,Value\n" + "".join(lines)


def _hand_kept(rows):
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = (",".join(str(row.get(name, "")) for name in names) for row in rows)
    return "\n".join([",".join(names), *lines, ""])


def line(day, **cells):
    return {"date": on(day), **cells}


def stated(*lines):
    """A balances file. A line is (day, account, balance), then optionally a rate."""
    names = ("account", "balance", "rate")
    return _hand_kept([line(day, **dict(zip(names, rest, strict=False))) for day, *rest in lines])


def corrections(*lines):
    """A line is (day, amount, its other cells)."""
    return _hand_kept([line(day, amount=amount, **cells) for day, amount, cells in lines])


def trades(*lines, account="Zerodha", isin=SHARE, **cells):
    """A line is (day, side, quantity, price)."""
    shared = {"isin": isin, "account": account, **cells}
    return _hand_kept([line(day, side=side, quantity=n, price=at, **shared) for day, side, n, at in lines])


def quotes(*lines, isin=SHARE):
    return _hand_kept([line(day, isin=isin, price=price) for day, price in lines])


class Books(Pipeline):
    def owned(self, day=None):
        """Each asset and debt with anything in it at the end of the day, at cost."""
        rows = self["f_Journal"].filter(IS_ON_REAL_ACCOUNT, pl.col("date") <= (on(day) if day else date.max))
        return _sums(rows, "account")

    def earned(self):
        return _sums(self["f_Journal"].filter(account_kind="income"), "category", sign=-1)

    def spent(self):
        return _sums(self["f_Journal"].filter(account_kind="expense"), "category")

    def asked(self):
        return self["Review_Queue"]["question"].to_list()

    def item(self, question):
        (item,) = self["Review_Queue"].filter(question=question).to_dicts()
        return item

    def monthly(self, column):
        return self["Core_Monthly_Fact"][column].to_list()

    def totals(self):
        """Income, spending and closing net worth."""
        months = self["Core_Monthly_Fact"]
        return months["income"].sum(), months["expense"].sum(), months["net_worth_book"][-1]

    def latest(self, *columns):
        return self.rows("Core_Monthly_Fact", *columns)[-1]

    def accounts(self, column="closing_balance"):
        return dict(self.rows("Wealth_Asset_Breakdown", "account", column, month=self.as_of.replace(day=1)))

    def blocked_by(self, *tables):
        verdicts = (self.gated(self.registry.find(table).table).verdict for table in tables)
        return [finding.rule for verdict in verdicts for finding in verdict.with_severity("block")]


def _sums(postings, by, sign=1):
    totals = postings.group_by(by).agg(pl.col("amount").sum()).sort(by)
    return {name: sign * amount for name, amount in totals.iter_rows() if amount}


def home(*files, as_of=None, settings=None, **banks):
    """Other keywords are the settings under `[banks]`."""
    named = {f"{number}.csv": content for number, content in enumerate(files)}
    banks = {"layouts": {"Visa": CARD}} | banks
    return Books(named, as_of=as_of, settings={"banks": banks} | (settings or {}))


def case(name, *files, owns=(), earns=(), spends=(), adjusts=0, gains=0, asks=()):
    """What is left out is nothing. `owns` leaves out the main account, whose statement gives its balance."""
    wanted = {"owns": dict(owns), "earns": dict(earns), "spends": dict(spends)}
    return pytest.param(files, wanted | {"adjusts": adjusts, "gains": gains, "asks": sorted(asks)}, id=name)


def cases(*each):
    return pytest.mark.parametrize(("files", "wanted"), each)


def outcome(books):
    """The books in the form of a `case`, once the checks that would stop a run have passed."""
    assert books.blocked_by("f_Journal", "Wealth_Bridge", "Cashflow_Activity_Summary") == []
    owned, journal = books.owned(), books["f_Journal"]
    assert owned.pop(BANK) == books["w_Bank_Rows"].filter(account=BANK)["balance"][-1]
    return {
        "owns": owned,
        "earns": books.earned(),
        "spends": books.spent(),
        "adjusts": -journal.filter(account_kind="adjustment")["amount"].sum(),
        "gains": -journal.filter(account_kind="gain")["amount"].sum(),
        "asks": sorted(books.asked()),
    }
