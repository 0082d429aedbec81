"""A row that gives only a number is of the deposit, scheme or loan that is known by it.

`TRANSFER FROM 41234567890 NILA VARMA` reads as money from the holder, until another row opens that deposit.
"""

from pfetl_assets.finance.books.chart import Chart, last_digits
from pfetl_assets.finance.books.kinds import SCHEMES
from pfetl_assets.finance.books.model import Row
from pfetl_assets.finance.books.narrations import Narration
from pfetl_assets.finance.books.vocabulary import Meaning

_Sense = tuple[Meaning, str | None]  # with its product
_WHOLE = 9  # digits; two accounts may share a shorter number
_WORDED = {
    Meaning.DEPOSIT: Meaning.DEPOSIT,
    Meaning.SCHEME: Meaning.SCHEME,
    Meaning.LOAN_PAYOUT: Meaning.LENDER,
    Meaning.INSTALMENT: Meaning.LENDER,
}
_STATED: dict[str, _Sense] = {
    "deposit": (Meaning.DEPOSIT, "fixed"),
    "loan": (Meaning.LENDER, None),
    **{kind: (Meaning.SCHEME, kind) for kind in SCHEMES},
}


def reread(rows: list[Row], chart: Chart) -> dict[Row, Narration]:
    """What such rows say. Another row must give the whole number; the balances file needs only its end."""
    worded: dict[str, _Sense] = {
        row.says.number.lstrip("0"): (_WORDED[row.says.meaning], row.says.product)
        for row in rows
        if row.says.meaning in _WORDED and row.says.number and len(row.says.number) >= _WHOLE
    }
    stated = {
        last_digits(each.name): sense for kind, sense in _STATED.items() for each in chart.stated_of(kind)
    }
    found = {}
    for row in rows:
        says = row.says
        if says.meaning not in (None, Meaning.OWN_ACCOUNT) or row.account.kind == "card":
            continue
        number = next((n for n in (says.number, *says.references) if n and n.lstrip("0") in worded), None)
        sense = worded[number.lstrip("0")] if number else None
        if not sense and says.number and (not says.payee or chart.is_holder(says.payee)):
            number, sense = says.number, stated.get(last_digits(says.number))
        if sense and (row.amount < 0 or sense[0] is not Meaning.LENDER):
            found[row] = says._replace(meaning=sense[0], product=sense[1], number=number, words=number)
    return found
