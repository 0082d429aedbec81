"""Whether the ledger already carries a broker account's holdings, which must not be counted twice."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from pfetl_assets.errors import UsageError
from pfetl_assets.finance.household.accounts import counts_on
from pfetl_assets.settings import Settings
from pfetl_assets.wording import suggestion

_GAIN = "so only the unrealized gain is added"
_WHOLE = "so the holdings' whole value is added"


@dataclass(frozen=True)
class Placement:
    rule: str
    in_ledger_from: date | None = None  # None if the ledger does not carry the holdings
    ledger_account: str | None = None


def broker_accounts(
    w_positions: pl.DataFrame,
    d_asset_subcategory: pl.DataFrame,
    w_orders: pl.DataFrame,
    r_statements: pl.DataFrame,
    r_manual_trades: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    # Bronze too, so that an earlier as-of date does not turn a good setting into an error.
    named = [
        w_positions["account"],
        w_orders["account"],
        r_statements["_account"],
        r_manual_trades["account"],
    ]
    _refuse_unknown_names(settings, set(pl.concat(named).drop_nulls()), set(d_asset_subcategory["account"]))
    ledger = d_asset_subcategory.with_columns(counts=counts_on(pl.lit(as_of)))
    placements = {name: _placement(name, ledger, settings) for name in sorted(set(w_positions["account"]))}
    return pl.DataFrame(
        [
            (name, found.ledger_account, found.in_ledger_from, found.rule)
            for name, found in placements.items()
        ],
        schema={
            "account": pl.String,
            "ledger_account": pl.String,
            "in_ledger_from": pl.Date,
            "rule": pl.String,
        },
        orient="row",
    ).with_columns(is_in_ledger=pl.col("in_ledger_from").is_not_null())


def _placement(broker: str, ledger: pl.DataFrame, settings: Settings) -> Placement:
    if broker not in settings.brokers:
        return _inferred(broker, ledger)
    name = settings.brokers[broker].ledger_account
    if name is False:
        return Placement(f"The settings say that no ledger account stands for it, {_WHOLE}.")
    if not ledger.filter(account=name)["counts"].item():
        return Placement(f'The settings name "{name}", which is deleted or left out of totals, {_WHOLE}.')
    if (start := _first_entry(ledger)) is None:
        return Placement(f"The ledger has no entries yet, {_WHOLE}.")
    return Placement(f'The settings say that "{name}" stands for it, {_GAIN}.', start, name)


def _inferred(broker: str, ledger: pl.DataFrame) -> Placement:
    if ledger.is_empty():
        return Placement(f"There is no ledger, {_WHOLE}.")
    used = ledger.filter(role="investment", is_in_totals=True).drop_nulls("first_entry_on")
    names = used.filter("counts")["account"].to_list()
    if not names:
        return Placement(f"The ledger has no investment account in use, {_WHOLE}.")
    names = [name for name in names if name.casefold() == broker.casefold()] or names
    if len(names) > 1:
        return Placement(f"The ledger has investment accounts in use, {_GAIN}.", _first_entry(used))
    return Placement(
        f'The ledger has the investment account "{names[0]}", {_GAIN}.', _first_entry(used), *names
    )


def _first_entry(accounts: pl.DataFrame) -> date | None:
    return min(accounts["first_entry_on"].drop_nulls(), default=None)


def _refuse_unknown_names(settings: Settings, brokers: set[str], ledger_accounts: set[str]) -> None:
    faults = []
    for broker, entry in settings.brokers.items():
        place = f'pfetl.toml: brokers."{broker}"'
        if broker not in brokers:
            faults.append(f"{place}: no file is about this account.{suggestion(broker, sorted(brokers))}")
        if (name := entry.ledger_account) is not False and name not in ledger_accounts:
            remedy = suggestion(name, sorted(ledger_accounts)) or " Name one that it has, or write false."
            faults.append(f'{place}.ledger_account: the ledger has no account "{name}".{remedy}')
    if faults:
        raise UsageError("\n".join(faults))
