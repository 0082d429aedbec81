"""Invented statements. A row is (day/month of 2025, narration, amount), with money in positive."""

from itertools import accumulate

from pfetl_assets_tests.pipeline import Pipeline

CARD = {"date": "Posted", "narration": "Merchant", "amount": "Value", "is_card": True}


def with_balances(rows, opening):
    """As day, narration, debit, credit and balance."""
    balances = list(accumulate((amount for *_, amount in rows), initial=opening))[1:]
    return [
        (f"{day}/2025", narration, max(-amount, 0), max(amount, 0), balance)
        for (day, narration, amount), balance in zip(rows, balances, strict=True)
    ]


def hdfc(*rows, opening=10_000, number="50100000001234", period=None):
    """The delimited layout. Downloads have no title lines; a workbook saved as text does."""
    lines = [f"Account No :{number}" if number else ""]
    if period:
        lines.append("Statement From  :  {}/2025  To  :  {}/2025".format(*period))
    lines.append(" Date ,Narration ,Value Dat,Debit Amount ,Credit Amount ,Chq/Ref Number ,Closing Balance")
    lines += [
        f" {day} ,{narration}   ,{day} ,  {debit:.2f} ,  {credit:.2f} ,0000 ,  {balance:.2f} "
        for day, narration, debit, credit, balance in with_balances(rows, opening)
    ]
    return "\n".join(lines) + "\n"


def card(*rows):
    lines = (f"{day}/2025,{text},{abs(amount)}{' Cr' * (amount > 0)}\n" for day, text, amount in rows)
    return "Card No: 4000-XXXX-XXXX-9876\nPosted,Merchant,Value\n" + "".join(lines)


def home(*files, as_of=None, settings=None, **banks):
    named = {f"{number}.csv": content for number, content in enumerate(files)}
    banks = {"layouts": {"Visa": CARD}} | banks
    return Pipeline(named, as_of=as_of, settings={"banks": banks} | (settings or {}))


def totals(books):
    """Income, spending and closing net worth."""
    months = books["Core_Monthly_Fact"]
    return months["income"].sum(), months["expense"].sum(), months["net_worth_book"][-1]


def kinds(books):
    entries = books.rows("w_Statement_Entries", "kind", "category", "other_account", part=0)
    return [(kind, category or other) for kind, category, other in entries]
