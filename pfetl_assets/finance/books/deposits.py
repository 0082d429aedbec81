"""Fixed and recurring deposits, and schemes such as PPF, as accounts.

Pay 2,00,000 into a deposit and get 2,06,100 back: the principal is a transfer both ways, and 6,100 is interest.
The balances file may value the same money under a name of its own, and then that is the account.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from pfetl_assets.decimals import ZERO
from pfetl_assets.finance.books.chart import Chart, Stated, last_digits
from pfetl_assets.finance.books.model import DEPOSIT_INTEREST, Account, Booking, Bookings, Reason, Row, said
from pfetl_assets.finance.books.vocabulary import Meaning, lender_named

_NAMES = {"fixed": "Fixed deposit", "recurring": "Recurring deposit", "sweep": "Sweep deposit"}
_SCHEME_NAMES = {"ppf": "PPF", "epf": "EPF", "nps": "NPS", "sukanya": "Sukanya Samriddhi"}
_PENALTY = Decimal("0.03")  # of the principal: the most that breaking a deposit early costs
_ACCRUED = Decimal("0.25")  # of the principal: more than this in a stated value is some other deposit


@dataclass(eq=False)
class Deposit:
    account: Account
    number: str | None
    opened: date
    principal: Decimal = ZERO
    bank: Account | None = None  # that paid in; None if only the balances file knows it
    payments: int = 0
    is_guessed: bool = False  # whether it is a guess that its account is one in the balances file

    def most_paid_out(self, day: date) -> Decimal:
        """Well above what any bank pays."""
        return self.principal * Decimal(1.15 * 1.12 ** ((day - self.opened).days / 365))

    def is_too_large_for(self, row: Row) -> bool:
        """One sum that was fixed comes back whole, unless it is swept."""
        is_one_sum = self.bank is not None and self.payments == 1 and row.says.product != "sweep"
        return is_one_sum and row.amount < self.principal * (1 - _PENALTY)


@dataclass
class Deposits:
    chart: Chart
    directed: Bookings
    held: list[Deposit] = field(default_factory=list)
    by_number: dict[str, Deposit] = field(default_factory=dict)
    bookings: dict[Row, tuple[Deposit, Booking]] = field(default_factory=dict)

    def pay_in(self, row: Row) -> None:
        deposit = self._numbered(row) or self._running(row) or self._new(row)
        if not deposit.principal:
            deposit.opened, deposit.payments = row.date, 0
            self.held.append(deposit)
        deposit.principal -= row.amount
        deposit.payments += 1
        self.bookings[row] = deposit, self._booking(row, deposit)

    def pay_out(self, row: Row) -> None:
        deposit = self._numbered(row)
        deposit = (
            deposit if deposit and deposit.principal else self._likeliest(row) or deposit or self._new(row)
        )
        booking, excess = self._booking(row, deposit), row.amount - deposit.principal
        is_older = row.amount > deposit.most_paid_out(row.date)
        is_broken = row.says.product != "sweep" and deposit.bank and -excess <= deposit.principal * _PENALTY
        if is_older:
            # The rest was there before the statements, as the account's replay will find.
            self._close(deposit)
        elif excess >= 0 or is_broken:
            self._close(deposit)
            is_last = all(other.account != deposit.account for other in self.held)
            booking = booking._replace(part=(DEPOSIT_INTEREST, excess) if excess else None, closes=is_last)
        else:
            deposit.principal -= row.amount
        if (deposit.bank is None or is_older) and not booking.part:
            booking = booking._replace(reason=booking.reason.asking("deposit_interest"))
        self.bookings[row] = deposit, booking

    def value(self, line: Stated) -> None:
        """A value that rises by as much as a deposit seen in the statements is taken to include it."""
        account = line.row.account
        own = [deposit for deposit in self.held if deposit.account == account]
        rise = line.balance - sum(deposit.principal for deposit in own)
        taken = []
        for deposit in sorted(self.held, key=lambda deposit: -deposit.principal):
            if self._may_be_in(deposit, account) and deposit.principal * (1 - _PENALTY) <= rise:
                deposit.account, rise = account, rise - deposit.principal
                taken.append(deposit)
        for deposit in taken:
            deposit.is_guessed = rise > _ACCRUED * sum(each.principal for each in taken)
        for deposit in own:
            if deposit.bank is None or not line.balance:
                self._close(deposit)
        seen = sum(deposit.principal for deposit in self.held if deposit.account == account)
        if line.balance - seen > _ACCRUED * seen:
            self.held.append(Deposit(account, None, line.date, line.balance - seen))

    def _may_be_in(self, deposit: Deposit, account: Account) -> bool:
        is_free = deposit.bank is not None and deposit.account not in self.chart.stated
        return is_free and not last_digits(account.name) and not _at_two_banks(account, deposit.bank)

    def _numbered(self, row: Row) -> Deposit | None:
        return self.by_number.get(last_digits(row.says.number) or "")

    def _running(self, row: Row) -> Deposit | None:
        """Instalments and sweeps with no number add to one deposit."""
        if row.says.number or row.says.product not in ("recurring", "sweep"):
            return None
        name = f"{_NAMES[row.says.product]} {row.account.name}"
        return self.by_number.get(name) or self.by_number.setdefault(name, self._new(row))

    def _new(self, row: Row) -> Deposit:
        digits, name = last_digits(row.says.number), _NAMES.get(row.says.product or "", _NAMES["fixed"])
        stated = (
            each for each in self.chart.stated_of("deposit") if digits and last_digits(each.name) == digits
        )
        account = self.directed[row].target if row in self.directed else next(stated, None)
        name = f"{name} {digits}" if digits else f"{name}s at {row.account.name}"
        if row.amount > 0 and not digits and any(each.account.name == name for each in self.held):
            name = f"{name}, opened earlier"
        account = account or self.chart.open(name, "deposit")
        deposit = Deposit(account, digits, row.date, bank=row.account if row.amount < 0 else None)
        return self.by_number.setdefault(digits, deposit) if digits else deposit

    def _likeliest(self, row: Row) -> Deposit | None:
        """For a closing whose number no opening gave: the deposit whose principal it fits best."""
        digits = last_digits(row.says.number)
        if row in self.directed:
            open_ = [deposit for deposit in self.held if deposit.account == self.directed[row].target]
        else:
            open_ = [deposit for deposit in self.held if deposit.account in self.chart.stated or deposit.bank]
            named = [deposit for deposit in open_ if digits and last_digits(deposit.account.name) == digits]
            open_ = named or [
                deposit
                for deposit in open_
                if not (
                    digits and (deposit.number or (not deposit.bank and last_digits(deposit.account.name)))
                )
                and (
                    deposit.bank == row.account
                    or not (deposit.bank or _at_two_banks(deposit.account, row.account))
                )
                and row.amount <= deposit.most_paid_out(row.date)
                and not deposit.is_too_large_for(row)
            ]
        return min(
            open_,
            key=lambda each: (each.principal > row.amount, abs(each.principal - row.amount)),
            default=None,
        )

    def _close(self, deposit: Deposit) -> None:
        deposit.principal = ZERO
        self.held = [other for other in self.held if other is not deposit]

    def _booking(self, row: Row, deposit: Deposit) -> Booking:
        return self.directed.get(row) or Booking(deposit.account, said(row))


def _at_two_banks(account: Account, bank: Account | None) -> bool:
    names = {lender_named(account.name), lender_named(bank.name if bank else "")}
    return len(names) == 2 and None not in names


def _sweeps_interest(rows: list[Row]) -> Bookings:
    """Some banks sweep the principal back, and credit its interest beside it as the deposit's proceeds."""
    credits = [
        row for row in rows if row.says.meaning is Meaning.DEPOSIT and row.amount > 0 and row.says.number
    ]
    swept = {(row.date, row.says.number): row.amount for row in credits if row.says.product == "sweep"}
    reason = Reason("match", "It came with a much larger sweep from the same deposit.")
    return {
        row: Booking(DEPOSIT_INTEREST, reason)
        for row in credits
        if row.says.product != "sweep"
        and row.amount < _ACCRUED * swept.get((row.date, row.says.number), ZERO)
    }


def deposits(rows: list[Row], directed: Bookings, chart: Chart) -> Bookings:
    """`directed` are the rows that the user has sent to an account. Theirs too have principal and interest."""
    named = {
        row: booking
        for row, booking in directed.items()
        if booking.target.kind == "deposit" and not chart.has_rows(booking.target)
    }
    book, interest = Deposits(chart, named), _sweeps_interest(rows)
    lines = [line for account in chart.stated_of("deposit") for line in chart.stated[account]]
    events: list[Row | Stated] = [
        *(row for row in rows if row.says.meaning is Meaning.DEPOSIT and row not in interest),
        *named,
        *lines,
    ]
    for event in sorted(events, key=lambda event: (event.date, isinstance(event, Stated))):
        if isinstance(event, Stated):
            book.value(event)
        elif event.amount < 0:
            book.pay_in(event)
        else:
            book.pay_out(event)
    return interest | {
        row: booking._replace(
            target=booking.target if row in named else deposit.account,
            reason=booking.reason.asking("same_account" if deposit.is_guessed and row.amount < 0 else None),
        )
        for row, (deposit, booking) in book.bookings.items()
    }


def schemes(rows: list[Row], chart: Chart) -> Bookings:
    """A person has one account in each scheme, so a stated one of its kind is the same, unless a number denies it."""
    series = defaultdict(list)
    for row in rows:
        if row.says.meaning is Meaning.SCHEME:
            series[
                row.says.product or "ppf", last_digits(row.says.number), chart.person_of(row.account)
            ].append(row)
    bookings: Bookings = {}
    claimed: dict[Account, str] = {}
    for (kind, digits, person), own in sorted(series.items(), key=lambda item: item[0][1] is None):
        numbered = [account for account in claimed if account.kind == kind and account not in chart.stated]
        fitting = [
            account
            for account in (*chart.stated_of(kind), *numbered)
            if not digits or (last_digits(account.name) or claimed.get(account, digits)) == digits
        ]
        surest = [account for account in fitting if digits and last_digits(account.name) == digits]
        theirs = [
            account
            for account in fitting
            if not chart.settings.has_owner(account.name) or person in chart.settings.owners_of(account.name)
        ]
        choices, name = surest or theirs, _SCHEME_NAMES[kind]
        account = next(iter(choices), None) or (
            chart.open(f"{name} {digits}", kind) if digits else chart.open_for(own[0], name, kind)
        )
        if digits:
            claimed.setdefault(account, digits)
        question = "same_account" if len(choices) > 1 else None
        bookings |= {row: Booking(account, said(row).asking(question)) for row in own}
    return bookings
