"""A bank statement as HDFC lays it out, and a card's in an invented layout."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from pfetl_assets.demo.layouts.files import Period, csv_file


class Line(NamedTuple):
    day: date
    narration: str
    amount: Decimal  # money in is positive
    reference: str = ""


def total(lines: Iterable[Line]) -> Decimal:
    return sum((line.amount for line in lines), Decimal(0))


def bank_statement(
    lines: Sequence[Line], holder: str, number: str, period: Period, opening: Decimal
) -> bytes:
    return csv_file(
        [
            ["HDFC BANK Ltd."],
            [f"Name: {holder}"],
            [f"Account No :{number}"],
            [f"Statement From : {period[0]:%d/%m/%Y} To : {period[1]:%d/%m/%Y}"],
            [],
            [
                *("Date", "Narration", "Chq./Ref.No.", "Value Dt"),
                *("Withdrawal Amt.", "Deposit Amt.", "Closing Balance"),
            ],
            *_bank_rows(lines, opening),
            [],
            ["STATEMENT SUMMARY :-"],
            ["Opening Balance", "Closing Bal"],
            [f"{opening:.2f}", f"{opening + total(lines):.2f}"],
        ]
    )


def _bank_rows(lines: Sequence[Line], balance: Decimal) -> Iterator[list[str]]:
    for line in lines:
        balance += line.amount
        day, figure = f"{line.day:%d/%m/%y}", f"{abs(line.amount):.2f}"
        sides = [figure, ""] if line.amount < 0 else ["", figure]
        yield [day, line.narration, line.reference.zfill(16), day, *sides, f"{balance:.2f}"]


def card_statement(
    lines: Sequence[Line], holder: str, number: str, period: Period, opening: Decimal
) -> bytes:
    """`opening` is negative when it is owed."""
    return csv_file(
        [
            ["Sample Bank Credit Card Statement"],
            [f"Name: {holder}"],
            [f"Card No: XXXX XXXX XXXX {number}"],
            [f"Statement period: {period[0]:%d/%m/%Y} to {period[1]:%d/%m/%Y}"],
            [f"Previous Balance: {_owed(opening)}"],
            [f"Total Amount Due: {_owed(opening + total(lines))}"],
            [],
            ["Posting Date", "Merchant", "Billed", "Dr/Cr"],
            *(
                [f"{day:%d/%m/%Y}", narration, f"{abs(amount):.2f}", "CR" if amount > 0 else "DR"]
                for day, narration, amount, _ in lines
            ),
        ]
    )


def _owed(balance: Decimal) -> str:
    return f"{abs(balance):.2f}{' Cr' if balance > 0 else ''}"
