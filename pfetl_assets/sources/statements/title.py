"""What a statement says around its rows: whose it is, of what kind, and for which days."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from pfetl_assets.sources.model import AccountName
from pfetl_assets.sources.statements.days import Period
from pfetl_assets.sources.statements.institution import Institution
from pfetl_assets.sources.statements.institutions import INSTITUTIONS
from pfetl_assets.sources.tabular.dates import read_day
from pfetl_assets.sources.tabular.grid import Row
from pfetl_assets.sources.tabular.names import key

_DAY = r"(\d{1,4}(?:st|nd|rd|th)?[-/. ]\w{1,9}[-/. ,']+\d{2,4}|[a-z]{3,9} \d{1,2},? \d{4})(?: 00:00:00)?"
_PERIOD = rf"(?:\b(?:from|period|between|cycle)\b[^\d\n]{{0,18}}?|^\W*){_DAY}\W+(?:(?:to|and|till)(?: date)?\W+)?{_DAY}"
_DIGITS = r"[-.:_#'\s]*(?:[\dx*•]{2,6}[- ]){0,4}[\dx*•]*(\d{4})(?![\dx*•])(?![- ][\dx*•]{4}\b)"
_ACCOUNT = rf"(?<![a-z])(?:account|a/c|acct?\.?) ?(?:no|number|num|id|#|ending(?: in| with)?)?{_DIGITS}"
_CARD = rf"(?<!debit )\bcard ?(?:no|number|ending(?: in| with)?)?{_DIGITS}"
_MASKED_CARD = r"(?<![\w*])\d{4}[- ]?[\dx*]{2}[x*]{2}[- ]?[x*]{3,4}[- ]?(\d{4})\b|\b(?:x{4}[- ]?){3}(\d{4})\b"
_OTHER_BANK = r"^((?:[a-z&.'-]+ ){1,4}?)bank\b"
_OF_CARD_BILLS = (
    r"\b(?:total|min(?:imum|\.)?) (?:amount |amt\.? |payment )?dues?\b|payment due date"
    r"|credit card (?:\w+ )?statement"
)
_OF_BANKS = r"\b(?:savings?|current) (?:bank )?(?:account|a/c)|\bifsc?\b|\bmicr\b|statement of account"
_BANK_ROWS = r"\b(?:neft|imps|rtgs|atm|n?ach|ecs|salary|chq|cheque|int\.? ?pd|interest (?:credit|paid))\b"
CARD_PAYMENT = re.compile(
    r"(?i)payment.{0,12}(?:received|recd|thank)|thank you"
    r"|\b(?:bbps|bill ?desk|auto ?(?:pay|debit)|card|cc|internet|mb) ?payment"
)
_APP_ROWS = r"^(?:paid to|received from|money sent to|payment to)\b"


def _lines(rows: Iterable[Row]) -> list[str]:
    lines = (" ".join(" ".join(cell for cell in row if cell).split()).replace("\u2013", "-") for row in rows)
    return [line.lower() for line in lines if line]


@dataclass(frozen=True)
class Title:
    above: Sequence[Row]
    below: Sequence[Row]  # all else that is no entry
    headings: Row
    narrations: Sequence[str]  # of the first entries
    file: str

    @cached_property
    def text(self) -> str:
        """A label may stand above its value, so each such pair is a line too."""
        pairs = [
            (label, value)
            for row, following in zip(self.above, self.above[1:], strict=False)
            for label, value in zip(row, following, strict=False)
            if label and value and not re.search(r"\d", label)
        ]
        return "\n".join(_lines([*self.above, *pairs]))

    @cached_property
    def _rest(self) -> str:
        return "\n".join(_lines(self.below))

    @cached_property
    def signed_by(self) -> tuple[Institution, str] | None:
        keys = {key(heading) for heading in self.headings if heading}
        signed = (
            (each, kind)
            for each in INSTITUTIONS
            for kind, own in each.signatures
            if keys.issuperset(map(key, own))
        )
        return next(signed, None)

    @cached_property
    def institution(self) -> Institution | None:
        """An address may name another bank's branch, so the surest signs come first."""
        code = re.search(r"\bifsc?\b[^\n]{0,14}?\b([a-z]{4})0[a-z0-9]{6}\b", self.text)
        by_code = next((each for each in INSTITUTIONS if code and each.ifsc == code[1].upper()), None)
        letterhead = "\n".join(self.text.splitlines()[:1])
        named = _named_in(letterhead) if "bank" in letterhead else None
        if not (by_code or named or self.signed_by) and (found := re.search(_OTHER_BANK, letterhead)):
            name = re.sub(r"^(?:the|statement of|your) ?", "", found[1]).strip().title()
            named = Institution(name, re.escape(name)) if name else None
        signed = self.signed_by and self.signed_by[0]
        places = (self.text, self._rest, re.sub(r"[\W_\d]+", " ", self.file.lower()))
        return by_code or named or signed or next(filter(None, map(_named_in, places)), None)

    def kind(self, *, has_balances: bool) -> str | None:
        """`bank`, `card`, `wallet` or `app`; None if nothing tells."""
        headings, rows = " ".join(_lines([self.headings])), "\n".join(self.narrations).lower()
        is_bank, has_bank_rows = (
            re.search(_OF_BANKS, self.text),
            re.search(_BANK_ROWS, CARD_PAYMENT.sub("", rows)),
        )
        is_app = (
            2 * len(re.findall(_APP_ROWS, rows, re.MULTILINE)) > len(self.narrations) and not has_balances
        )
        of_card = re.search(rf"{_CARD}|\bcredit card\b|{_MASKED_CARD}", self.text) or re.search(
            "reward|intl|card n", headings
        )
        signed = self.signed_by[1] if self.signed_by else None
        usual = self.institution.kind if self.institution else None
        is_paid = CARD_PAYMENT.search(rows) and not has_bank_rows
        # The first that holds decides.
        signs: tuple[tuple[object, str | None], ...] = (
            (signed not in (None, "bank"), signed),
            (re.search(_OF_CARD_BILLS, self.text if has_balances else f"{self.text}\n{self._rest}"), "card"),
            (of_card and not is_bank and not signed, "card"),
            ("wallet" in f"{self.text}\n{headings}" and not is_bank, "wallet"),
            (usual and not is_bank, usual),
            (is_app and not is_bank, "app"),
            (signed or is_bank, "bank"),
            (is_paid and not (has_balances and self._number(_ACCOUNT)), "card"),
            (has_balances or has_bank_rows, "bank"),
            (re.search(_MASKED_CARD, self._rest), "card"),
            (re.search(r"card|(?<![a-z])cc(?![a-z])", self.file.lower()), "card"),
            (self._number(_ACCOUNT), "bank"),
        )
        return next((kind for sign, kind in signs if sign), None)

    def account(self, kind: str, mapped: str | None) -> AccountName:
        """A card's number is only a name for its account: an add-on or a renewed card has another."""
        known = mapped or (self.institution and self.institution.name)
        suffix = "" if mapped or kind in ("bank", "app") or kind in (known or "").lower() else f" {kind}"
        name = f"{known}{suffix}" if known else "Payment app" if kind == "app" else kind.capitalize()
        if kind in ("wallet", "app"):
            return AccountName(name, "unknown")
        if number := self._number(_ACCOUNT):
            return AccountName(f"{name} {number}", "stated" if known else "named")
        masked = re.search(_MASKED_CARD, f"{self.text}\n{self._rest}") if kind == "card" else None
        number = self._number(_CARD) if kind == "card" or mapped else None
        number = number or (masked and (masked[1] or masked[2]))
        return AccountName(f"{name} {number}", "named") if number else AccountName(name, "unknown")

    def _number(self, pattern: str) -> str | None:
        found = (re.search(pattern, line) for line in self.text.splitlines())
        return next((each[1] for each in found if each), None)

    def period(self, order: str) -> Period | None:
        for text in (self.text, self._rest):
            for found in re.finditer(_PERIOD, text, re.MULTILINE):
                first, last = (read_day(day, order) for day in found.groups())
                if first and last and first <= last:
                    return first, last
        return None

    def billing_period(self, order: str) -> Period | None:
        """A card's statement may give only the day that it was made, which ends its month."""
        found = re.search(rf"statement (?:generation )?date\W{{0,5}}{_DAY}", self.text)
        last = found and read_day(found[1], order)
        return self.period(order) or ((last - timedelta(27), last) if last else None)


def _named_in(text: str) -> Institution | None:
    found = (
        (match.start(), each)
        for each in INSTITUTIONS
        if (match := re.search(rf"\b(?:{each.words})\b(?!@)", text))
    )
    return min(found, key=lambda pair: pair[0], default=(0, None))[1]
