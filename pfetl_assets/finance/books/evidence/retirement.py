"""The statements of provident funds and pensions, on the accounts that the books know them by."""

import re
from datetime import date

import polars as pl

from pfetl_assets.finance.books.kinds import kind_named
from pfetl_assets.finance.dates import not_after
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import PROVENANCE, RETIREMENT, Bronze, stacked
from pfetl_assets.sources.platforms import in_use


def retirement_entries(
    bronze: Bronze, w_ledger_accounts: pl.DataFrame, settings: Settings, as_of: date
) -> pl.DataFrame:
    """Text for the gate."""
    rows = stacked(
        RETIREMENT, (adapt(bronze) for platform in in_use(bronze) for adapt in platform.retirement)
    )
    typed = bronze["r_Manual_Balances"].drop_nulls("account")["account", "kind"].unique().iter_rows()
    others = {name: (kind or kind_named(name)).lower() for name, kind in typed}
    others |= dict(w_ledger_accounts["account", "kind"].iter_rows())
    stated = dict(rows["account", "scheme"].iter_rows())
    alike = {name: _alike(name, scheme, others, settings) for name, scheme in stated.items()}
    claims = [found for name in stated for found in alike[name]]
    same = {
        name: found[0] for name, found in alike.items() if len(found) == 1 and claims.count(found[0]) == 1
    }
    rivals = {name: found[0] for name, found in alike.items() if found and name not in same}
    rival = pl.col("account").replace_strict(rivals, default=None, return_dtype=pl.String)
    return rows.sort("_date", "account", *PROVENANCE, maintain_order=True).with_columns(
        pl.col("account").replace(same),
        pl.col("is_from_pay").fill_null(False),
        rival=pl.when(pl.col("account").is_first_distinct()).then(rival),
        in_scope=not_after(pl.col("_date"), as_of),
    )


def _alike(name: str, scheme: str, others: dict[str, str], settings: Settings) -> list[str]:
    """The accounts of a ledger or the balances file that a statement's may be: by number, else by owner."""
    digits = re.findall(r"\d{4}$", name)
    of_kind = sorted(other for other, kind in others.items() if kind == scheme)
    numbered = [other for other in of_kind if digits and other.endswith(digits[0])]
    return numbered or [
        other
        for other in of_kind
        if not (digits and re.search(r"\d{4}", other))
        and settings.person_of(other) == settings.person_of(name)
    ]


def retirement_holdings(f_retirement_entries: pl.DataFrame, d_account: pl.DataFrame) -> pl.DataFrame:
    return (
        f_retirement_entries.filter(kind="holding")
        .filter(pl.col("date") == pl.col("date").max().over("account"))
        .join(d_account.select("account", "person"), "account", "left")
        .with_columns(is_in_net_worth=pl.col("part") != "pension")
        .sort("account", "part")
    )
