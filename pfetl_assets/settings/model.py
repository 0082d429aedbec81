"""The whole of `pfetl.toml`."""

import re
from datetime import date
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import PurePosixPath
from typing import Literal, Self

from pydantic import Field, model_validator

from pfetl_assets.settings.allocation import AllocationSettings
from pfetl_assets.settings.banks import BankSettings
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.settings.fire import FireSettings
from pfetl_assets.settings.household import AccountSettings, BudgetSettings, CategorySettings, name_key
from pfetl_assets.settings.market import MarketSettings
from pfetl_assets.settings.section import Section
from pfetl_assets.settings.tax import TaxSettings
from pfetl_assets.wording import suggestion

SELF = "self"
# Someone who is listed as a relative is the relative of a "self".
_RELATIVE = re.compile(
    r"(?i)(^|[^a-z])(spouse|wife|husband|partner|mother|father|mom|mum|dad|parents?|son|daughter|child|kid|huf)($|[^a-z])"
)


class BrokerSettings(Section):
    # The ledger account that carries this broker account's holdings at cost, or false if none does.
    ledger_account: str | Literal[False]


class ExportSettings(Section):
    formats: tuple[Literal["parquet", "csv", "xlsx", "beancount"], ...] = ()  # written after each publication


class Settings(Section):
    lock_timeout_seconds: float = Field(default=30, ge=0)
    base_currency: str | None = Field(default=None, pattern="^[A-Z]{3}$")
    people: dict[str, list[str]] = Field(default_factory=dict)
    accounts: dict[str, AccountSettings] = Field(default_factory=dict)
    categories: dict[str, CategorySettings] = Field(default_factory=dict)
    budget: BudgetSettings = Field(default_factory=BudgetSettings)
    fire: FireSettings = Field(default_factory=FireSettings)
    market: MarketSettings = Field(default_factory=MarketSettings)
    banks: BankSettings = Field(default_factory=BankSettings)
    export: ExportSettings = Field(default_factory=ExportSettings)
    brokers: dict[str, BrokerSettings] = Field(default_factory=dict)
    files: dict[str, FileSettings] = Field(default_factory=dict)
    tax: TaxSettings = Field(default_factory=TaxSettings)
    allocation: AllocationSettings = Field(default_factory=AllocationSettings)

    @model_validator(mode="after")
    def _names_are_people(self) -> Self:
        people = [SELF, *self.people]
        places = {"tax.people": list(self.tax.people)}
        places |= {
            f"tax.people.{name}.spouse": [each.spouse]
            for name, each in self.tax.people.items()
            if each.spouse
        }
        places |= {
            f'accounts."{name}".owners': list(entry.owners or ()) for name, entry in self.accounts.items()
        }
        for place, names in places.items():
            for name in sorted(set(names) - set(people)):
                raise ValueError(f'{place}: "{name}" is not listed under [people].{suggestion(name, people)}')
        return self

    @model_validator(mode="after")
    def _ages_have_birth_dates(self) -> Self:
        for event in (*self.fire.goals, *self.fire.income):
            if event.age is not None and not self.born(event.person):
                place = f"[tax.people.{event.person or self.default_person}]"
                raise ValueError(
                    f'fire: "{event.name}" has an age. Give `born` under {place}, or a date instead.'
                )
        return self

    def born(self, person: str | None = None) -> date | None:
        """To the year. By default, the default person's."""
        payer = self.tax.people.get(person or self.default_person)
        return payer.born_about if payer else None

    @cached_property
    def default_person(self) -> str:
        """Who owns an unlisted account: `self`, unless two or more people are listed without any hint of one."""
        named = {
            *self.people,
            *self.tax.people,
            *(p for entry in self.accounts.values() for p in entry.owners or ()),
        }
        has_self = SELF in named or len(self.people) < 2 or any(map(_RELATIVE.search, self.people))
        return SELF if has_self else next(iter(self.people))

    @cached_property
    def spouses(self) -> dict[str, str]:
        """Each married person's spouse. Someone who is called wife, husband or spouse is that of `self`."""
        pairs = {name: SELF for name in self.people if name.casefold() in ("wife", "husband", "spouse")}
        pairs |= {name: each.spouse for name, each in self.tax.people.items() if each.spouse}
        return {other: name for name, other in pairs.items()} | pairs

    @cached_property
    def _shares(self) -> dict[str, dict[str, Decimal]]:
        listed: dict[str, dict[str, None]] = {}
        for person, accounts in self.people.items():
            for account in accounts:
                listed.setdefault(name_key(account), {})[person] = None
        equal = {name: dict.fromkeys(owners, Decimal(1) / len(owners)) for name, owners in listed.items()}
        return equal | {name_key(name): entry.owners for name, entry in self.accounts.items() if entry.owners}

    def has_owner(self, account: str) -> bool:
        return name_key(account) in self._shares

    def owners_of(self, account: str) -> dict[str, Decimal]:
        """Each owner's share. An account that is listed for several people is theirs in equal parts."""
        return self._shares.get(name_key(account)) or {self.default_person: Decimal(1)}

    def person_of(self, account: str) -> str:
        """The owner with the largest share; of equals, the first listed."""
        shares = self.owners_of(account)
        return max(shares, key=shares.__getitem__)

    def for_file(self, path: str) -> FileSettings:
        """Merges every `[files]` entry whose key is the file's path or name, or a glob that matches one."""
        names = (path, PurePosixPath(path).name)
        merged: dict[str, object] = {"banks": self.banks.layouts}
        for pattern, entry in self.files.items():
            if any(name == pattern or fnmatchcase(name, pattern) for name in names):
                merged |= entry.model_dump(exclude_defaults=True)
        return FileSettings.model_validate(merged)
