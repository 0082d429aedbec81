"""The queue itself, and the doubts that are about a whole account."""

from collections.abc import Iterator
from datetime import date
from typing import Any

import polars as pl

from pfetl_assets.decimals import MONEY, ZERO
from pfetl_assets.finance.books.accounts import IS_REAL
from pfetl_assets.finance.books.model import LOAN_INTEREST
from pfetl_assets.finance.books.review import inputs
from pfetl_assets.finance.books.review.guesses import guesses
from pfetl_assets.finance.books.review.items import Item, csv_lines, quoted
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import name_key
from pfetl_assets.settings.model import SELF
from pfetl_assets.wording import suggestion

_STALE_DAYS = 400  # thirteen months
_UNPAID_DAYS = 62  # two instalments
_COLUMNS = {
    **dict.fromkeys(Item._fields, pl.String()),
    "amount": MONEY,
    "date": pl.Date(),
    "entries": pl.Int32(),
    "source_row": pl.Int64(),
}


def review_queue(
    f_journal: pl.DataFrame,
    d_account: pl.DataFrame,
    w_cash_rows: pl.DataFrame,
    w_corrections: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    r_statements: pl.DataFrame,
    settings: Settings,
    as_of: date,
) -> pl.DataFrame:
    corrections = inputs.placed(w_corrections, w_cash_rows, d_account, w_bank_accounts)
    offers = list(inputs.offers(corrections, f_journal))
    # An offer says more of a payee's entries than that they are unexplained.
    offered = f_journal.filter(pl.col("entry").is_in([item.entry for item in offers]))["payee"].implode()
    is_offered = pl.col("question").is_in(["uncategorised", "unexplained"]) & pl.col("payee").is_in(offered)
    accounts = _with_balances(d_account, f_journal, w_bank_accounts)
    names = {*d_account["account"], *w_broker_accounts["account"], *r_statements["_account"].drop_nulls()}
    items = [
        *guesses(f_journal.filter(~is_offered.fill_null(False)), w_cash_rows),
        *offers,
        *inputs.unused_corrections(corrections, w_cash_rows),
        *inputs.unused_rules(f_journal, w_cash_rows, settings),
        *(item for account in accounts.iter_rows(named=True) for item in _about(account, settings, as_of)),
        *_unknown_names(names, settings),
    ]
    return (
        pl.DataFrame(items, _COLUMNS, orient="row")
        .rename({"artifact_id": "_artifact_id", "source_row": "_source_row"})
        .sort("amount", "what", "date", descending=[True, False, False], nulls_last=True)
        .with_row_index("rank", offset=1)
    )


def _with_balances(accounts: pl.DataFrame, journal: pl.DataFrame, banks: pl.DataFrame) -> pl.DataFrame:
    with_interest = journal.filter(account=LOAN_INTEREST.name)["loan"].drop_nulls().implode()
    totals = journal.group_by("account").agg(
        balance=pl.col("amount").sum(),
        moved=pl.col("amount").filter(flow="transfer_in").sum(),
        taken=-pl.col("amount").filter(flow="transfer_out").sum(),
    )
    return (
        accounts.filter(IS_REAL)
        .join(totals, "account", "left", maintain_order="left")
        .with_columns(pl.col("balance", "moved", "taken").fill_null(ZERO))
        .with_columns(is_served=(pl.col("moved") != 0) | pl.col("account").is_in(with_interest))
        .join(
            banks.select("resembles", named="account", account="booked_as"),
            "account",
            "left",
            maintain_order="left",
        )
    )


def _about(account: dict[str, Any], settings: Settings, as_of: date) -> Iterator[Item]:
    name, kind, evidence, until = (account[key] for key in ("account", "kind", "evidence", "evidence_until"))
    age = (as_of - until).days if until else 0

    def item(question: str, what: str, why: str, remedy: str, lines: str | None = None) -> Item:
        place = account["_artifact_id"], account["_source_row"]
        return Item(question, abs(account["balance"]), what, why, remedy, lines, name, until, 0, None, *place)

    value = csv_lines({"date": as_of, "account": name, "balance": "ITS VALUE"})
    if evidence == "inferred" and kind == "bank":
        why = "No statement of it is here, so what was sent is taken to be there still."
        found = item(
            "no_statement",
            f"Money moved with {name}",
            why,
            "Add its statements, or this to the balances file.",
            value,
        )
        yield found._replace(amount=max(account["moved"], account["taken"]))
    elif evidence == "inferred" and kind == "broker" and account["balance"] >= 1000:
        remedy = "Add the broker's order history or a CAS, or this to the balances file."
        yield item(
            "no_files", f"Money at {name}", "No file says what it bought, so it stays at cost.", remedy, value
        )
    elif evidence == "inferred" and account["role"] == "illiquid" and kind != "other" and account["balance"]:
        why = "Only what the statements show going in is counted, with nothing for earlier years or interest."
        yield item("no_value", f"The value of {name}", why, "Add this to the balances file.", value)
    elif (
        evidence == "stated"
        and account["balance"]
        and age > _STALE_DAYS
        and not (kind == "loan" and account["is_served"])
    ):
        why = f'"{name}" is valued from its balance of {until}.'
        yield item(
            "old_value", f"The value of {name}", why, "Add a newer line, with 0 if it is closed.", value
        )
    if (
        evidence == "stated"
        and kind == "loan"
        and account["rate"]
        and not account["is_served"]
        and age > _UNPAID_DAYS
    ):
        why = "No statement shows a payment to it, so the debt grows at its rate."
        yield item(
            "no_instalments",
            f"The debt of {name}",
            why,
            "Add the paying account's statements, or a newer balance.",
            value,
        )
    if other := account["resembles"]:
        why = f'It shares some rows with the ledger\'s "{other}", but too few to be sure, so it counts beside it.'
        lines = f"[banks.accounts.{quoted(account['named'])}]\nledger_account = {quoted(other)}   # or false"
        yield item("same_as_ledger", f"The statements of {name}", why, "Add this to pfetl.toml.", lines)
    is_shared = len({settings.default_person, *settings.people}) > 2 or settings.default_person != SELF
    is_own = evidence != "inferred" and kind not in ("broker", "transit") and account["first_entry_on"]
    if is_shared and is_own and not account["listed_as"] and SELF not in settings.people:
        why = f"It is not listed under [people], so it is taken to be {settings.default_person}'s."
        yield item("whose", f"The owner of {name}", why, "List it under [people] in pfetl.toml.")


def _unknown_names(names: set[str], settings: Settings) -> Iterator[Item]:
    known = set(map(name_key, names))
    for person, accounts in settings.people.items():
        for name in accounts:
            if name_key(name) not in known:
                why = f"No account has this name.{suggestion(name, sorted(names))}"
                yield Item(
                    "name",
                    None,
                    f'"{name}", listed for {person}',
                    why,
                    "Correct it under [people] in pfetl.toml.",
                )
