"""A random household over six months: its files, and what is known to be true of it."""

import random
from collections import defaultdict
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

from pfetl_assets_tests.books.cases import (
    BANK,
    OTHER_BANK,
    VISA,
    bank,
    card,
    corrections,
    other_bank,
    quotes,
    stated,
    trades,
)

FIRST, LAST = date(2025, 1, 1), date(2025, 6, 30)
_PAYEES = ("SWIGGY", "BIGBASKET", "APOLLO PHARMACY", "OMKAR P", "TENZIN D")


def _written(rows):
    return [(f"{day:%d/%m}", *rest) for day, *rest in sorted(rows, key=lambda row: row[0])]


class Household:
    """`elsewhere` is what the accounts that have no statement hold at the end, at cost."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self.rows = defaultdict(list)
        self.openings = {BANK: self._money(900_000), OTHER_BANK: self._money(90_000), VISA: -self._money(900)}
        self.elsewhere = defaultdict(Decimal)
        self._trades, self._stated = [], []
        for add in (self._living, self._moves, self._card, self._deposits, self._loan, self._investments):
            add()

    def balance(self, account, day):
        return self.openings[account] + sum(amount for on, _, amount in self.rows[account] if on <= day)

    def files(self):
        """The main account comes as two downloads that overlap."""
        early, late = date(2025, 4, 20), date(2025, 3, 9)
        day, _, amount = self._corrected
        return {
            "early": bank(
                *_written(row for row in self.rows[BANK] if row[0] <= early),
                opening=self.openings[BANK],
                period=("01/01", "20/04"),
            ),
            "late": bank(
                *_written(row for row in self.rows[BANK] if row[0] > late),
                opening=self.balance(BANK, late),
                period=("10/03", "30/06"),
            ),
            "other": other_bank(*_written(self.rows[OTHER_BANK]), opening=self.openings[OTHER_BANK]),
            "card": card(*_written(self.rows[VISA]), title=f"Previous Balance: {-self.openings[VISA]}\n"),
            "trades": trades(*_written(self._trades)),
            "prices": quotes(*((f"28/0{month}", 200 + month * 7) for month in range(1, 7))),
            "balances": stated(*self._stated),
            "corrections": corrections(
                (f"{day:%d/%m}", amount, {"part": "0.01", "category": "Pets"}),
                (f"{day:%d/%m}", amount, {"category": "Gifts"}),
            ),
        }

    def _day(self, first=FIRST, last=LAST):
        return first + timedelta(self._random.randint(0, (last - first).days))

    def _money(self, about):
        """Often round, so that unrelated rows agree by chance."""
        if self._random.random() < 0.4:
            return Decimal(about * self._random.randint(1, 2))
        return Decimal(self._random.randint(about * 50, about * 200)) / 100

    def _reference(self):
        return self._random.randint(500_100_000_000, 518_100_000_000)

    def _add(self, account, day, text, amount):
        self.rows[account].append((day, text, amount))

    def _living(self):
        for month in range(1, 7):
            self._add(BANK, date(2025, month, 1), "NEFT CR-KITE LABS-SALARY", self._money(120_000))
        for _ in range(40):
            account, day = self._random.choice((BANK, OTHER_BANK)), self._day()
            reference, amount = self._reference(), self._money(1000)
            self._add(account, day, f"UPI-{self._random.choice(_PAYEES)}-{reference}", -amount)
            if self._random.random() < 0.15:
                self._add(account, min(day + timedelta(2), LAST), f"UPI-REV-{reference}", amount)
        for _ in range(5):
            self._add(OTHER_BANK, self._day(), f"UPI-FARIDA S-{self._reference()}", self._money(1000))
        self._corrected = self._day(), "CHQ PAID 000412", Decimal("-4321.09")
        self._add(BANK, *self._corrected)

    def _moves(self):
        for month in range(1, 6):
            day, amount = self._day(date(2025, month, 25), date(2025, month + 1, 1)), self._money(1000)
            self._add(BANK, day, "NEFT DR-HDFC0000009-NILA VARMA", -amount)
            self._add(
                OTHER_BANK, self._day(day, day + timedelta(3)), "NEFT CR-HDFC0000009-NILA VARMA", amount
            )

    def _card(self):
        self._add(VISA, FIRST, "SWIGGY PUNE", -self._money(1000))
        for month in range(1, 7):
            for _ in range(3):
                day = self._day(date(2025, month, 1), date(2025, month, 15))
                self._add(VISA, day, f"{self._random.choice(_PAYEES)} PUNE", -self._money(1000))
            day = self._day(date(2025, month, 20), date(2025, month, 28))
            due = -self.balance(VISA, day)
            self._add(BANK, day, "CREDIT CARD PAYMENT XX9876", -due)
            self._add(VISA, self._day(day, day + timedelta(2)), "PAYMENT RECEIVED", due)

    def _deposits(self):
        for digits in (7301, 7302, 7303):
            day, amount = self._day(last=date(2025, 4, 1)), self._money(50_000)
            self._add(BANK, day, f"FD BOOKED 5030000000{digits}", -amount)
            if self._random.random() < 0.5:
                closed = self._day(day + timedelta(30))
                self._add(BANK, closed, f"FD MATURITY 5030000000{digits}", amount + self._money(300))
            else:
                self.elsewhere[f"Fixed deposit {digits}"] = amount
        value, added = self._money(300_000), self._money(5000)
        self._stated.append(("01/01", "PPF", value))
        self._add(BANK, self._day(date(2025, 1, 2)), "PPF DEPOSIT", -added)
        self.elsewhere["PPF"] = value + added

    def _loan(self):
        owed, percent = self._money(400_000), self._random.randint(7, 14)
        self._stated.append(("01/01", "Car loan", owed, f"{percent}%"))
        for month in range(1, 7):
            self._add(BANK, self._day(date(2025, month, 4), date(2025, month, 8)), "CAR LOAN EMI", -15_000)
            owed += (owed * percent / 1200).quantize(Decimal("0.01"), ROUND_HALF_UP) - 15_000
        self.elsewhere["Car loan"] = -owed

    def _investments(self):
        for _ in range(3):
            day, units = self._day(last=date(2025, 4, 30)), self._random.randint(5, 50)
            self._add(BANK, day, f"UPI-ZERODHA BROKING-{self._reference()}", -200 * units)
            self._trades.append((self._day(day, day + timedelta(5)), "buy", units, 200))
            self.elsewhere["Zerodha"] += 200 * units
            self._add(BANK, self._day(), "UPI-GROWW INVEST TECH", -(amount := self._money(5000)))
            self.elsewhere["Groww"] += amount
        day, price = self._day(date(2025, 5, 10), date(2025, 6, 20)), self._money(200)
        self._trades.append((day, "sell", 4, price))
        self._add(BANK, day + timedelta(2), "NEFT CR-YESB0000001-ZERODHA BROKING LTD-PAYOUT", 4 * price)
        self.elsewhere["Zerodha"] -= 4 * 200
