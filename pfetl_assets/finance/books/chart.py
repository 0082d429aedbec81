"""The chart of accounts: those that the evidence names, and those that the classifier opens as it goes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import polars as pl

from pfetl_assets.finance.books.brokers import Broker
from pfetl_assets.finance.books.kinds import KINDS, kind_named
from pfetl_assets.finance.books.model import Account, Row, built_in_categories, category_path, entry_id
from pfetl_assets.finance.books.names import personal
from pfetl_assets.finance.books.vocabulary import institution_named
from pfetl_assets.privacy import name_keys
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import name_key

SENT_TO_BROKERS = "Sent to brokers"  # money for funds and shares that names no platform


class Stated(NamedTuple):
    """A line of the balances file. Its row's amount is the balance, negative for a debt."""

    row: Row
    rate: float | None

    @property
    def date(self) -> date:
        return self.row.date

    @property
    def balance(self) -> Decimal:
        return self.row.amount


class Statements(NamedTuple):
    """What an account's statements say of it."""

    name: str  # the bank's name and the last four digits, even where the ledger has another
    holders: frozenset[str]
    periods: list[tuple[date, date]]

    def covers(self, day: date) -> bool:
        return any(first <= day <= last for first, last in self.periods)


@dataclass
class Chart:
    settings: Settings
    accounts: dict[str, Account]  # by folded name
    in_ledger: set[Account]
    statements: dict[Account, Statements]
    stated: dict[Account, list[Stated]]  # in date order
    brokers: list[Broker]
    categories: dict[str, dict[str, str]]  # each side's paths and top-level names, by `name_key`

    def __post_init__(self) -> None:
        self._holders = frozenset(key for each in self.statements.values() for key in each.holders)

    def open(self, name: str, kind: str) -> Account:
        """The account of that name, which is new unless the evidence or an earlier row has named it."""
        return self.accounts.setdefault(name_key(name), Account(name, kind))

    def open_for(self, row: Row, name: str, kind: str) -> Account:
        """An account with no number to tell it by. Each person has their own."""
        return self.open(personal(name, self.person_of(row.account), self.settings), kind)

    def named(self, name: str, row: Row) -> Account:
        """What a user means by the name in a correction or a rule."""
        for broker in self.brokers:
            if name_key(name) in map(name_key, broker.accounts):
                return broker.cash
        if name_key(name) in self.accounts:
            return self.accounts[name_key(name)]
        institution = institution_named(name)
        if institution and (name_key(name) == name_key(institution) or self.broker_at(institution, row)):
            return self.cash_at(institution, row)
        return self.open(name, "broker" if institution or name == SENT_TO_BROKERS else kind_named(name))

    def broker_at(self, institution: str, row: Row) -> Broker | None:
        """A broker takes money only from its client's own bank account."""
        there = [broker for broker in self.brokers if broker.institution == institution]
        payer = self.listed_as(row.account)
        own = [broker for broker in there if broker.person in self.settings.owners_of(payer)]
        return next(iter(own if own or self.settings.has_owner(payer) else there), None)

    def cash_at(self, institution: str | None, row: Row) -> Account:
        broker = self.broker_at(institution, row) if institution else None
        return broker.cash if broker else self.open_for(row, institution or SENT_TO_BROKERS, "broker")

    def listed_as(self, account: Account) -> str:
        """The name under which the settings may give its owner: a linked account has two."""
        has_other = account in self.statements and not self.settings.has_owner(account.name)
        return self.statements[account].name if has_other else account.name

    def person_of(self, account: Account) -> str:
        return self.settings.person_of(self.listed_as(account))

    def is_holder(self, payee: str | None) -> bool:
        return bool(payee and self._holders) and not self._holders.isdisjoint(name_keys(payee or ""))

    def has_rows(self, account: Account) -> bool:
        """Whether its own statements or ledger tell what reached it."""
        return account in self.statements or account in self.in_ledger

    def stated_of(self, *kinds: str) -> list[Account]:
        return [account for account in self.stated if account.kind in kinds and not self.has_rows(account)]

    def opens_on(self, account: Account) -> date | None:
        return self.statements[account].periods[0][0] if account in self.statements else None


def last_digits(text: str | None) -> str | None:
    """The last four of the last number in a name or a narration's account number."""
    numbers = re.findall(r"\d{4,}", text or "")
    return numbers[-1][-4:] if numbers else None


def chart_of(
    w_ledger_accounts: pl.DataFrame,
    w_ledger_categories: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_coverage: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    w_cash_rows: pl.DataFrame,
    brokers: list[Broker],
    settings: Settings,
) -> Chart:
    ledger = {
        name_key(name): Account(name, kind) for name, kind in w_ledger_accounts["account", "kind"].rows()
    }
    accounts = {name_key(broker.cash.name): broker.cash for broker in brokers} | ledger
    statements = {}
    for each in w_bank_accounts.drop_nulls("booked_as").iter_rows(named=True):
        account = accounts.setdefault(name_key(each["booked_as"]), Account(each["booked_as"], each["kind"]))
        accounts.setdefault(name_key(each["account"]), account)
        periods = w_coverage.filter(account=account.name, source="statement")[
            "covered_from", "covered_to"
        ].rows()
        statements[account] = Statements(each["account"], frozenset((each["holders"] or "").split()), periods)
    stated = defaultdict(list)
    for line in w_balance_entries.sort("date", "account").iter_rows(named=True):
        name = line["account"]
        kind = "broker" if line["kind"] == "other" and institution_named(name) else line["kind"]
        account = accounts.setdefault(name_key(name), Account(name, kind))
        balance = -abs(line["balance"]) if _is_debt(account, line["kind"], settings) else line["balance"]
        place = line["_artifact_id"], line["_source_row"]
        row = Row(
            entry_id(account.name, line["date"], "stated"), line["date"], "balances", account, balance, *place
        )
        stated[account].append(Stated(row, line["rate"]))
    used = pl.concat(
        rows.select("kind", "category", "subcategory") for rows in (w_ledger_categories, w_cash_rows)
    )
    categories = {
        side: _names(
            [*map(category_path, built_in_categories(side)), *rows["category", "subcategory"].rows()]
        )
        for side in ("income", "expense")
        for rows in [used.filter(kind=side).unique()]
    }
    return Chart(settings, accounts, set(ledger.values()), statements, dict(stated), brokers, categories)


def _is_debt(account: Account, stated_kind: str, settings: Settings) -> bool:
    roles = [
        entry.role for name, entry in settings.accounts.items() if name_key(name) == name_key(account.name)
    ]
    return (
        stated_kind == "loan" or KINDS[account.kind].side == "liability" or bool({*roles} & {"loan", "card"})
    )


def _names(paths: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {name_key(name): name for top, own in sorted(paths, key=str) for name in (top, f"{top} / {own}")}
