"""The table of accounts: every one that the journal, a ledger or the balances file has, and who owns it."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import polars as pl

from pfetl_assets.finance.books.kinds import KINDS, LIQUID_ROLES, ledger_traits
from pfetl_assets.finance.books.overrides import Judgement, overridden
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.settings import Settings
from pfetl_assets.settings.household import name_key, refuse_unknown
from pfetl_assets.sources.common import PROVENANCE

IS_REAL = pl.col("side").is_in(["asset", "liability"])
# The group of an account that no ledger has, and its type as a ledger would give it.
_GROUPS = {
    "bank": ("Banks", "bank"),
    "card": ("Cards", "card"),
    **dict.fromkeys(("wallet", "app"), ("Wallets", "prepaid")),
    "loan": ("Loans", "loan"),
    "deposit": ("Deposits", "savings"),
    **dict.fromkeys(("broker", "holdings"), ("Brokers", "investments")),
    **dict.fromkeys(("ppf", "epf", "nps", "sukanya"), ("Schemes", "other")),
}
_OTHER_GROUP = ("Transfers", "other")
_TRAITS = {
    **dict.fromkeys(("side", "role", "asset_class", "account_group", "group_type"), pl.String()),
    **dict.fromkeys(("is_liquid", "is_investable", "is_lockable"), pl.Boolean()),
}
_HAS_PERIOD = pl.col("covered_to").is_not_null() | pl.col("valued_on").is_not_null()
_SHARE = Decimal("0.000001")


def accounts(
    f_journal: pl.DataFrame,
    w_ledger_accounts: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    w_coverage: pl.DataFrame,
    d_currency: pl.DataFrame,
    r_manual_balances: pl.DataFrame,
    r_statements: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    found = _listed(f_journal, w_ledger_accounts, w_bank_accounts, w_balance_entries, w_broker_accounts)
    # Bronze too, so that an earlier as-of date does not turn a good setting into an error.
    known = pl.concat([found["account"], r_manual_balances["account"], r_statements["_account"]]).drop_nulls()
    refuse_unknown("accounts", settings.accounts, set(known), "account")
    traits = pl.DataFrame([_traits(each, settings) for each in found.iter_rows(named=True)], _TRAITS)
    listed_as = _listed_as(found, settings)
    covered = w_coverage.group_by("account").agg(covered_to=pl.col("covered_to").max())
    return (
        found.drop("account_group", "group_type")
        .hstack(traits)
        .join(covered, "account", "left", maintain_order="left")
        .with_columns(
            pl.col("status").fill_null("live"),
            pl.col("is_in_totals").fill_null(True),
            pl.coalesce("currency", pl.lit(base_currency(d_currency))),
            pl.when("is_lockable").then("locked_until"),
            listed_as=listed_as,
            person=pl.Series([settings.person_of(name or "") for name in listed_as], dtype=pl.String),
            owners=pl.Series(
                [_in_words(settings.owners_of(name or "")) for name in listed_as], dtype=pl.String
            ),
            evidence_until=pl.max_horizontal(
                "covered_to", "valued_on", pl.when(~_HAS_PERIOD).then("last_entry_on")
            ),
        )
        .with_columns(pl.when(IS_REAL).then(pl.col("person", "owners", "evidence", "evidence_until")))
    )


def _listed(
    journal: pl.DataFrame,
    ledger: pl.DataFrame,
    banks: pl.DataFrame,
    balances: pl.DataFrame,
    brokers: pl.DataFrame,
) -> pl.DataFrame:
    """Each account once, with what each kind of evidence says of it."""
    is_moving = (pl.col("amount") != 0) | (pl.col("amount_local") != 0) | pl.col("quantity").is_not_null()
    is_trade = pl.col("source") == "trades"
    posted = journal.group_by("account").agg(
        kind=pl.col("account_kind").first(),
        first_entry_on=pl.col("date").filter(is_moving).min(),
        last_entry_on=pl.col("date").max(),
        # A broker's cash goes with its holdings, and any other account with the one that first paid into it.
        goes_with=pl.coalesce(
            pl.col("other_account")
            .filter(is_trade, pl.col("isin").is_not_null(), flow="transfer_out")
            .first(),
            pl.col("other_account").filter(pl.col("flow").str.starts_with("transfer")).first(),
        ),
        is_traded=is_trade.any(),
    )
    spelling = {name_key(name): name for name in (*balances["account"], *posted["account"])}
    stated = (
        balances.sort("date")
        .group_by(
            pl.col("account").replace({name: spelling[name_key(name)] for name in set(balances["account"])})
        )
        .agg(
            pl.col("kind", *PROVENANCE, "locked_until").last(),
            pl.col("rate").drop_nulls().last(),
            valued_on=pl.col("date").max(),
        )
    )
    with_statements = banks.drop_nulls("booked_as").select(
        "kind", *PROVENANCE, account="booked_as", named="account", currency=pl.lit(RUPEE)
    )
    held = brokers.select(named="account", account="booked_as").unique().join(posted, "account", "semi")
    sources = [
        ledger.with_columns(evidence=pl.lit("ledger")),
        with_statements.with_columns(evidence=pl.lit("statement")),
        held.with_columns(evidence=pl.lit("statement")),
        posted.with_columns(evidence=pl.lit(None, pl.String)),
        stated.with_columns(evidence=pl.lit("stated")),
    ]
    is_at_broker = (
        (pl.col("kind") == "broker") & pl.col("is_traded") & pl.col("account").str.contains(r" cash\b")
    )
    return (
        pl.concat(sources, how="diagonal_relaxed")
        .group_by("account")
        .agg(pl.all().drop_nulls().first())
        .with_columns(
            pl.coalesce("evidence", pl.when(is_at_broker).then(pl.lit("statement")), pl.lit("inferred"))
        )
        .sort("account")
    )


def judgements(account: dict[str, Any], settings: Settings) -> dict[str, Judgement]:
    """An asset's or a debt's role, liquidity and place in the corpus, each with its reason."""
    if account["evidence"] == "ledger":
        return ledger_traits(account["group_type"], account["account"], account["account_group"], settings)
    kind, stated = KINDS[account["kind"]], overridden("accounts", settings.accounts, [account["account"]])
    by_kind = f"Its kind is {account['kind']}."
    role = stated.get("role") or Judgement(kind.role, by_kind)
    liquid = Judgement(role.value in LIQUID_ROLES, f"Its role is {role.value}.")
    return {
        "role": role,
        "is_liquid": liquid,
        "is_investable": Judgement(kind.is_investable, by_kind),
    } | stated


def _traits(account: dict[str, Any], settings: Settings) -> dict[str, Any]:
    kind = KINDS[account["kind"]]
    if kind.role is None:
        return {"side": kind.side}
    traits = {name: judged.value for name, judged in judgements(account, settings).items() if name in _TRAITS}
    group, group_type = _GROUPS.get(account["kind"], _OTHER_GROUP)
    return traits | {
        "side": "liability" if traits["role"] in ("card", "loan") else "asset",
        "asset_class": kind.asset_class,
        "account_group": account["account_group"]
        or (account["kind"] if account["evidence"] == "stated" else group),
        "group_type": account["group_type"] or group_type,
        "is_lockable": "is_liquid" not in overridden("accounts", settings.accounts, [account["account"]]),
    }


def _listed_as(found: pl.DataFrame, settings: Settings) -> pl.Series:
    """The listed account whose owners each has: itself, or the one that it goes with."""
    rows = {row["account"]: row for row in found.iter_rows(named=True)}

    def own(row: dict[str, Any]) -> str | None:
        return next(
            (name for name in (row["account"], row["named"]) if name and settings.has_owner(name)), None
        )

    def names(row: dict[str, Any] | None, steps: int) -> Iterator[str | None]:
        if row and steps:
            yield own(row)
            if row["evidence"] in ("inferred", "stated") or row["kind"] == "broker":
                yield from names(rows.get(row["goes_with"]), steps - 1)

    return pl.Series([next(filter(None, names(row, 3)), None) for row in rows.values()], dtype=pl.String)


def _in_words(shares: dict[str, Decimal]) -> str:
    return ", ".join(name if share == 1 else f"{name} {share:.0%}" for name, share in shares.items())


def account_owners(d_account: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """The first owner takes the rounding, so that an account's shares add up to 1."""
    rows = []
    for account, listed_as in d_account.filter(IS_REAL)["account", "listed_as"].iter_rows():
        shares = {
            name: share.quantize(_SHARE)
            for name, share in settings.owners_of(listed_as or "").items()
            if share
        }
        shares[next(iter(shares))] += 1 - sum(shares.values())
        rows += [(account, person, share) for person, share in shares.items()]
    return pl.DataFrame(
        rows, {"account": pl.String, "person": pl.String, "share": pl.Decimal(7, 6)}, orient="row"
    )


def assets_and_debts(d_account: pl.DataFrame) -> pl.DataFrame:
    return d_account.filter(IS_REAL)


def groups(d_account: pl.DataFrame) -> pl.DataFrame:
    real = d_account.filter(IS_REAL).sort(pl.col("evidence") != "ledger", "group_type")
    return real.unique("account_group", keep="first").sort("account_group")
