"""The whole of `pfetl.toml`."""

from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Literal, Self

from pydantic import Field, model_validator

from pfetl_assets.settings.allocation import AllocationSettings
from pfetl_assets.settings.banks import BankSettings
from pfetl_assets.settings.files import FileSettings
from pfetl_assets.settings.fire import FireSettings
from pfetl_assets.settings.household import AccountSettings, BudgetSettings, CategorySettings
from pfetl_assets.settings.market import MarketSettings
from pfetl_assets.settings.section import Section
from pfetl_assets.settings.tax import TaxSettings
from pfetl_assets.wording import suggestion

DEFAULT_PERSON = "self"


class BrokerSettings(Section):
    # The ledger account that carries this broker account's holdings at cost, or false if none does.
    ledger_account: str | Literal[False]


class ExportSettings(Section):
    formats: tuple[Literal["parquet", "csv", "xlsx"], ...] = ()  # written after each publication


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
    def _one_owner_each(self) -> Self:
        for person, accounts in self.people.items():
            for account in accounts:
                if (other := self.owners[account]) != person:
                    raise ValueError(
                        f'people: "{account}" is listed for both {person} and {other}. Keep one.'
                    )
        return self

    @model_validator(mode="after")
    def _taxpayers_are_people(self) -> Self:
        people = [DEFAULT_PERSON, *self.people]
        for name in self.tax.people.keys() - people:
            raise ValueError(f'tax.people: "{name}" is not listed under [people].{suggestion(name, people)}')
        return self

    @property
    def owners(self) -> dict[str, str]:
        """The person for each listed account. The rest belong to `DEFAULT_PERSON`."""
        return {account: person for person, accounts in self.people.items() for account in accounts}

    def for_file(self, path: str) -> FileSettings:
        """Merges every `[files]` entry whose key is the file's path or name, or a glob that matches one."""
        names = (path, PurePosixPath(path).name)
        merged: dict[str, object] = {"banks": self.banks.layouts}
        for pattern, entry in self.files.items():
            if any(name == pattern or fnmatchcase(name, pattern) for name in names):
                merged |= entry.model_dump(exclude_defaults=True)
        return FileSettings.model_validate(merged)
