"""`[banks]`: other banks' columns, which ledger account a statement is of, and what narrations mean."""

from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from pfetl_assets.settings.section import Section


class BankLayout(Section):
    """Each column by its header."""

    date: str
    narration: str
    debit: str | None = None
    credit: str | None = None
    amount: str | None = None
    direction: str | None = None  # beside `amount`: Dr or Cr
    balance: str | None = None
    is_card: bool = False
    kind: Literal["wallet", "app"] | None = None  # if it is neither a bank's nor a card's
    # What an amount with no Dr or Cr means. By default, spending on a card and money in at a bank.
    positive: Literal["debit", "credit"] | None = None

    @model_validator(mode="after")
    def _has_amounts(self) -> Self:
        if bool(self.debit) != bool(self.credit) or bool(self.debit) == bool(self.amount):
            raise ValueError("give either debit and credit, or amount.")
        if len(set(self.headers.values())) < len(self.headers):
            raise ValueError("give each column a different header.")
        return self

    @property
    def headers(self) -> dict[str, str]:
        return self.model_dump(exclude={"is_card", "kind", "positive"}, exclude_none=True)


class BankAccount(Section):
    # The ledger account that records the same entries, or false if none does.
    ledger_account: str | Literal[False] | None = None
    opening_balance: Decimal | None = Field(
        default=None, max_digits=16, decimal_places=2
    )  # if it has no balances


class NarrationRule(Section):
    contains: str | None = Field(default=None, min_length=1)
    payee: str | None = Field(default=None, min_length=1)  # the whole of its name
    category: str | None = Field(default=None, min_length=1)  # or "category / subcategory"
    transfer_to: str | None = Field(default=None, min_length=1)
    kind: Literal["income", "expense"] | None = None  # by default, money in is income

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.category is None) == (self.transfer_to is None):
            raise ValueError("give either category or transfer_to.")
        if (self.contains is None) == (self.payee is None):
            raise ValueError("give either contains or payee.")
        return self

    @property
    def words(self) -> str:
        return self.contains or self.payee or ""


class BankSettings(Section):
    layouts: dict[str, BankLayout] = Field(default_factory=dict)
    accounts: dict[str, BankAccount] = Field(default_factory=dict)
    rules: tuple[NarrationRule, ...] = ()
