"""Which ledger account each account with statements is, found from the rows that they share."""

import re
from collections.abc import Iterator

import polars as pl

from pfetl_assets.errors import UsageError
from pfetl_assets.finance.books.evidence.ledgers import signed
from pfetl_assets.finance.books.names import free_name
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.settings import Settings
from pfetl_assets.settings.banks import BankAccount
from pfetl_assets.settings.household import name_key, refuse_unknown
from pfetl_assets.wording import suggestion

# An account's statements stand alone, are joined with a ledger's account, or only check one.
ALONE, LINKED, CHECKS = "alone", "linked", "checks"
MATCHED_WITHIN = 4  # days
_FEWEST_ODD = 3  # amounts that are not round, and so are unlikely to agree by chance
_USES = dict.fromkeys(("use", "ledger_account", "booked_as", "resembles"), pl.String)


def bank_accounts(
    w_bank_rows: pl.DataFrame,
    r_statements: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_ledger_entries: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    known = r_statements.filter(pl.col("kind").str.contains("^(bank|card|wallet|app)_statement$"))["_account"]
    _refuse_unknown_names(settings, set(known), set(w_ledger_accounts["account"]))
    holders = (
        w_bank_rows.select("account", "_artifact_id")
        .unique()
        .join(r_statements.select("_artifact_id", "holders"), "_artifact_id")
        .group_by("account")
        .agg(pl.col("holders").drop_nulls().unique().sort().str.join(" ").replace("", None))
    )
    accounts = w_bank_rows.unique("account", keep="first", maintain_order=True)
    names = accounts["account"].to_list()
    numbered = {name[:-5]: name for name in names if re.search(r" \d{4}$", name)}  # by bank
    uses = _uses(
        names,
        _likeness(w_bank_rows.filter(pl.col("kind") != "app"), w_ledger_entries),
        w_ledger_accounts,
        settings,
    )
    return (
        accounts.hstack(pl.DataFrame(list(uses), _USES, orient="row"))
        .join(holders, "account", "left", maintain_order="left")
        .with_columns(may_be=pl.col("account").replace_strict(numbered, default=None, return_dtype=pl.String))
    )


def account_settings(account: str, settings: Settings) -> BankAccount:
    entries = settings.banks.accounts.items()
    return next((entry for name, entry in entries if name_key(name) == name_key(account)), BankAccount())


def _uses(
    names: list[str], likeness: pl.DataFrame, ledger: pl.DataFrame, settings: Settings
) -> Iterator[tuple[str | None, ...]]:
    in_ledger = set(ledger["account"])
    namesakes = {name_key(name): name for name in ledger.filter(currency=RUPEE)["account"]}
    linked: set[str] = set()
    for name in names:
        stated = account_settings(name, settings).ledger_account
        best = next(likeness.filter(account=name).iter_rows(named=True), None) if stated is None else None
        found = best["ledger_account"] if best and best["is_same"] else None
        if stated is None:
            found = found or namesakes.get(name_key(name))
        if stated or found in linked:  # one balance cannot be held to two banks' statements
            yield CHECKS, stated or found, None, None
        elif found:
            linked.add(found)
            yield LINKED, found, found, None
        else:
            yield ALONE, None, free_name(name, in_ledger), best["ledger_account"] if best else None


def _likeness(rows: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """Each statement's account with each ledger account that has some of its rows, the likest first."""
    ledger = (
        entries.filter(currency=RUPEE)
        .select("date", ledger_account="account", amount=signed(pl.coalesce("amount_local", "amount")))
        .with_row_index("entry")
        .sort("date")
    )
    found = [
        _shared(statement.sort("date"), recorded).with_columns(
            account=pl.lit(account), ledger_account=pl.lit(name)
        )
        for (account,), statement in rows.group_by("account")
        for (name,), recorded in ledger.group_by("ledger_account")
    ]
    if not found:
        return pl.DataFrame(schema={"account": pl.String})
    matched, odd, is_odd_enough = pl.col("matched"), pl.col("odd"), pl.col("odd") >= _FEWEST_ODD
    is_alone = (matched == pl.col("rows")) & ((odd > 0) | (matched == pl.col("all_rows")))
    has_most_rows = (matched * 2 >= pl.col("rows")) & ((matched > 1) | is_alone)
    is_same = has_most_rows | (is_odd_enough & (matched * 2 >= pl.col("entries")))
    return (
        pl.concat(found)
        .filter(matched > 0, is_same | (is_odd_enough & (odd * 10 >= pl.min_horizontal("rows", "entries"))))
        .with_columns(is_same=is_same)
        .sort("is_same", "matched", "ledger_account", descending=[True, True, False])
    )


def _shared(statement: pl.DataFrame, recorded: pl.DataFrame) -> pl.DataFrame:
    """How many rows and entries fall on the days that both cover, and how many of them agree."""

    def within(rows: pl.DataFrame, other: pl.DataFrame) -> int:
        return int(rows["date"].is_between(other["date"][0], other["date"][-1]).sum())

    matched = (
        statement.join_asof(
            recorded,
            on="date",
            by="amount",
            strategy="nearest",
            tolerance=f"{MATCHED_WITHIN}d",
            check_sortedness=False,
        )
        .drop_nulls("entry")
        .unique("entry")
    )
    return matched.select(
        matched=pl.len(),
        odd=(pl.col("amount") % 100 != 0).sum(),
        rows=pl.max_horizontal(pl.len(), within(statement, recorded)),
        all_rows=pl.lit(statement.height),
        entries=pl.max_horizontal(pl.len(), within(recorded, statement)),
    )


def _refuse_unknown_names(settings: Settings, statements: set[str], ledger: set[str]) -> None:
    refuse_unknown("banks.accounts", settings.banks.accounts, statements, "statement's account")
    refuse_unknown_ledger_accounts(
        {f'banks.accounts."{name}"': entry.ledger_account for name, entry in settings.banks.accounts.items()},
        ledger,
    )


def refuse_unknown_ledger_accounts(named: dict[str, str | bool | None], ledger: set[str]) -> None:
    """`named` has the `ledger_account` under each key of the settings."""
    faults = [
        f'pfetl.toml: {place}.ledger_account: the ledger has no account "{name}".'
        + (suggestion(name, sorted(ledger)) or " Name one that it has, or write false.")
        for place, name in named.items()
        if isinstance(name, str) and name not in ledger
    ]
    if faults:
        raise UsageError("\n".join(faults))
