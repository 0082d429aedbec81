"""Where each broker account's holdings are in the books: on a ledger's account, or on one of their own."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl

from pfetl_assets.errors import UsageError
from pfetl_assets.finance.books.evidence.ledgers import recorded
from pfetl_assets.finance.books.evidence.links import refuse_unknown_ledger_accounts
from pfetl_assets.finance.books.kinds import counts_on
from pfetl_assets.finance.books.model import Account
from pfetl_assets.finance.books.names import free_name, personal
from pfetl_assets.finance.books.overrides import says
from pfetl_assets.finance.books.vocabulary import institution_named, institution_of_source
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.people import owner
from pfetl_assets.settings import Settings
from pfetl_assets.wording import suggestion

_GAIN = "so only the unrealized gain is added"
_WHOLE = "so the holdings' whole value is added"
# The words of a ledger account's name that suit a holding.
_FUNDS, _SHARES = r"(mutual )?funds?|mfs?|elss|sips?", r"stocks?|shares|equity|equities|etfs?|demat"
_ABROAD = r"us|usa|foreign|global|international|overseas|rsus?|espp"
_PLACE = {"ledger_account": pl.String(), "in_ledger_from": pl.Date(), "rule": pl.String()}
Place = tuple[str | None, date | None, str]


@dataclass(frozen=True, eq=False)
class Broker:
    """One person's cash at one platform. A bank's narration names the platform, never the account there."""

    cash: Account
    institution: str | None  # None for a CAS or hand-kept trades, which may have gone through any
    person: str
    accounts: tuple[str, ...]
    is_abroad: bool
    periods: list[tuple[date, date]]  # that its files cover
    carried_on: str | None  # the ledger's account that has its holdings


def broker_accounts(
    w_lot_movements: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    w_opening_balances: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    r_statements: pl.DataFrame,
    r_manual_trades: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    # Bronze too, so that an earlier as-of date does not turn a good setting into an error.
    named = [
        w_lot_movements["account"],
        w_orders["account"],
        r_statements["_account"],
        r_manual_trades["account"],
    ]
    _refuse_unknown_names(settings, set(pl.concat(named).drop_nulls()), set(w_ledger_accounts["account"]))
    entries = recorded(w_ledger_entries, w_opening_balances).filter(pl.col("amount_local") != 0)
    ledger = w_ledger_accounts.join(
        entries.group_by("account").agg(first_entry_on=pl.col("date").min(), balance=pl.col("amount").sum()),
        "account",
        "left",
    ).with_columns(counts=counts_on(pl.lit(as_of)))
    taken = {*ledger["account"], *w_bank_accounts["booked_as"], *w_balance_entries["account"]}
    held = _held(w_lot_movements, d_investment_master, w_orders, w_holdings, f_investment_dividends)
    groups = held.group_by("account", "institution", "currency", "is_listed").agg(pl.col("cost").sum())
    places = [_place(group, ledger.sort("account"), settings) for group in groups.iter_rows(named=True)]
    labels: dict[str, str] = {}
    for name in sorted(set(held["account"])):
        labels[name] = free_name(f"{name} (holdings)" if name in taken else name, {*taken, *labels.values()})
    placed = groups.drop("cost", "institution").hstack(pl.DataFrame(places, _PLACE, orient="row"))
    return (
        held.join(placed, ["account", "currency", "is_listed"], nulls_equal=True)
        .with_columns(booked_as=pl.col("account").replace(labels), person=owner(settings))
        .sort("account", "isin")
    )


def _held(
    lots: pl.DataFrame,
    master: pl.DataFrame,
    orders: pl.DataFrame,
    holdings: pl.DataFrame,
    dividends: pl.DataFrame,
) -> pl.DataFrame:
    sources = (
        pl.concat(rows.select("account", "source") for rows in (orders, holdings)).unique().sort(pl.all())
    )
    by_file = {
        account: name for account, source in sources.iter_rows() if (name := institution_of_source(source))
    }
    institutions = {
        name: by_file.get(name) or institution_named(name)
        for name in {*lots["account"], *dividends["account"]}
    }
    paid = dividends.select("account", "isin")
    return (
        pl.concat([lots.select("account", "isin", "cost"), paid], how="diagonal")
        .group_by("account", "isin")
        .agg(pl.col("cost").sum())
        .join(master.select("isin", "currency", "is_listed"), "isin")
        .with_columns(
            institution=pl.col("account").replace_strict(institutions, default=None, return_dtype=pl.String)
        )
    )


def _place(holdings: dict[str, Any], ledger: pl.DataFrame, settings: Settings) -> Place:
    if holdings["account"] not in settings.brokers:
        return _inferred(holdings, ledger)
    name = settings.brokers[holdings["account"]].ledger_account
    if name is False:
        return None, None, f"The settings say that no ledger account stands for it, {_WHOLE}."
    if not ledger.filter(account=name)["counts"].item():
        return None, None, f'The settings name "{name}", which is deleted or left out of totals, {_WHOLE}.'
    if (start := _first_entry(ledger)) is None:
        return None, None, f"The ledger has no entries yet, {_WHOLE}."
    return name, start, f'The settings say that "{name}" stands for it, {_GAIN}.'


def _inferred(holdings: dict[str, Any], ledger: pl.DataFrame) -> Place:
    if ledger.is_empty():
        return None, None, f"There is no ledger, {_WHOLE}."
    used = ledger.filter(kind="investment", is_in_totals=True).drop_nulls("first_entry_on")
    best = max(used.filter("counts").iter_rows(named=True), key=lambda row: _fit(row, holdings), default=None)
    if best is None:
        return None, None, f"The ledger has no investment account in use, {_WHOLE}."
    return (
        best["account"],
        _first_entry(used),
        f'The ledger has the investment account "{best["account"]}", {_GAIN}.',
    )


def _fit(account: dict[str, Any], holdings: dict[str, Any]) -> tuple[object, ...]:
    """By its name, then by how near its balance is to what the holdings cost."""
    name, is_abroad = account["account"], holdings["currency"] != RUPEE
    return (
        name.casefold() == holdings["account"].casefold(),
        holdings["institution"] is not None and institution_named(name) == holdings["institution"],
        is_abroad == bool(account["currency"] != RUPEE or says(name, _ABROAD)),
        bool(says(name, _SHARES if holdings["is_listed"] else _FUNDS)),
        -abs(account["balance"] - holdings["cost"]),
    )


def _first_entry(accounts: pl.DataFrame) -> date | None:
    return min(accounts["first_entry_on"].drop_nulls(), default=None)


def _refuse_unknown_names(settings: Settings, brokers: set[str], ledger_accounts: set[str]) -> None:
    for broker in sorted(settings.brokers.keys() - brokers):
        advice = suggestion(broker, sorted(brokers))
        raise UsageError(f'pfetl.toml: brokers."{broker}": no file is about this account.{advice}')
    refuse_unknown_ledger_accounts(
        {f'brokers."{name}"': entry.ledger_account for name, entry in settings.brokers.items()},
        ledger_accounts,
    )


def brokers_of(
    w_broker_accounts: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    r_statements: pl.DataFrame,
    settings: Settings,
) -> list[Broker]:
    traded = w_lot_movements.group_by("account", "_artifact_id").agg(
        period_start=pl.col("date").min(), period_end=pl.col("date").max()
    )
    stated = r_statements.select("period_start", "period_end", account="_account").drop_nulls()
    periods = pl.concat([traded, stated], how="diagonal").sort("period_start", "period_end")
    platforms = w_broker_accounts.group_by(
        "institution", "person", name=pl.coalesce("institution", "account"), maintain_order=True
    ).agg(
        accounts=pl.col("account").unique(maintain_order=True),
        is_abroad=(pl.col("currency") != RUPEE).any(),
        carried_on=pl.col("ledger_account").drop_nulls().first(),
    )
    return [
        Broker(
            Account(personal(f"{name} cash", person, settings) if institution else f"{name} cash", "broker"),
            institution,
            person,
            tuple(accounts),
            is_abroad,
            periods.filter(pl.col("account").is_in(accounts))["period_start", "period_end"].rows(),
            carried_on,
        )
        for institution, person, name, accounts, is_abroad, carried_on in platforms.iter_rows()
    ]
