"""Statements as a ledger's accounts and entries, for the accounts that no ledger covers."""

import polars as pl

from pfetl_assets.finance.banks.accounts import LEDGER, account_settings
from pfetl_assets.finance.banks.cards import with_last_payments
from pfetl_assets.finance.banks.narrations import BROKERS, REFUND, SCHEMES, says, with_meaning
from pfetl_assets.finance.banks.pairing import CARD_PAYMENT, with_partners
from pfetl_assets.finance.currency import RUPEE
from pfetl_assets.finance.decimals import MONEY, ZERO
from pfetl_assets.finance.household.names import STATEMENT_TRANSFER, UNCATEGORISED
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import PROVENANCE

_IS_IN = pl.col("amount") > 0


def statement_entries(
    w_bank_entries: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    r_sqlite_assets: pl.DataFrame,
    r_ledger_export: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    """A row can make several entries, which `part` tells apart: its own, a transfer's far side, an adjustment."""
    counted = w_bank_entries.join(
        w_bank_accounts.filter(use=LEDGER), "account", "semi", maintain_order="left"
    )
    rows = with_partners(with_meaning(counted.with_columns(part=pl.lit(0)), settings.banks.rules))
    rows = with_last_payments(rows)
    own = _own_entries(rows.filter(pl.col("amount") != 0))
    in_ledgers = pl.concat([r_sqlite_assets["nic_name"], r_ledger_export["account"]]).drop_nulls()
    recorded = {*w_bank_accounts["account"], *in_ledgers}
    far_sides = own.filter(~pl.col("other_account").is_in(recorded)).with_columns(
        account="other_account",
        other_account="account",
        kind=pl.col("kind").replace({"transfer_in": "transfer_out", "transfer_out": "transfer_in"}),
        part=pl.lit(1),
    )
    gaps = counted.filter(pl.col("gap") != 0).select(
        *PROVENANCE,
        "date",
        "account",
        kind=pl.lit("balance_raised"),
        amount="gap",
        note=pl.lit("Missing from the statements"),
        part=pl.lit(2),
    )
    entries = pl.concat([_openings(rows, settings), gaps, own, far_sides], how="diagonal_relaxed")
    return entries.with_columns(currency=pl.lit(RUPEE), main_currency=pl.lit(RUPEE)).sort(
        "date", maintain_order=True
    )


def _own_entries(rows: pl.DataFrame) -> pl.DataFrame:
    is_card, is_paired = pl.col("kind") == "card", pl.col("partner").is_not_null()
    is_transfer = is_paired | pl.col("meaning").eq_missing("transfer")
    is_unexplained = pl.col("rule").is_null() | (is_card & (pl.col("rule") == "default"))
    kind = pl.coalesce(
        pl.when(is_transfer).then(
            pl.when(_IS_IN).then(pl.lit("transfer_in")).otherwise(pl.lit("transfer_out"))
        ),
        # A card that was paid from an account with no statement here: that is no income.
        pl.when(is_card, _IS_IN, is_unexplained, says(CARD_PAYMENT), ~says(REFUND)).then(
            pl.lit("balance_raised")
        ),
        "meaning",
        pl.when(_IS_IN, ~is_card, ~says(REFUND)).then(pl.lit("income")),
        pl.lit("expense"),
    )
    names = (
        pl.when(kind.is_in(["income", "expense"]))
        .then(pl.col("target").fill_null(UNCATEGORISED))
        .str.splitn("/", 2)
    )
    category, subcategory = (names.struct[place].str.strip_chars() for place in (0, 1))
    has_both_legs = is_paired | (is_transfer & ~pl.col("target").is_in(pl.col("account").implode()))
    pair = pl.min_horizontal("sequence", "partner")
    return rows.select(
        *PROVENANCE,
        "date",
        "account",
        kind=kind,
        amount=pl.when(kind.is_in(["expense", "transfer_out"])).then(-pl.col("amount")).otherwise("amount"),
        other_account=pl.when(is_transfer).then(pl.coalesce("partner_account", "target")),
        transfer_id=pl.when(has_both_legs).then(STATEMENT_TRANSFER + pair.cast(pl.String)),
        category=category,
        subcategory=pl.coalesce(subcategory, category),
        note="narration",
        part="part",
    )


def _openings(rows: pl.DataFrame, settings: Settings) -> pl.DataFrame:
    """From the first balance. A card with none must have owed at least what it was paid beyond its spending."""
    stated = {name: account_settings(name, settings).opening_balance for name in set(rows["account"])}
    overpaid = pl.col("amount").cum_sum().max().over("account").clip(lower_bound=ZERO)
    amount = pl.coalesce(
        "opening",
        pl.col("account").replace_strict(stated, default=None, return_dtype=MONEY),
        pl.when(kind="card").then(-overpaid),
    )
    return (
        rows.with_columns(amount=amount)
        .unique("account", keep="first", maintain_order=True)
        .filter(pl.col("amount") != 0)
        .select(
            *PROVENANCE,
            "account",
            "amount",
            date=pl.min_horizontal("date", "period_start"),
            kind=pl.lit("opening_balance"),
            part=pl.lit(3),
        )
    )


def statement_accounts(
    w_statement_entries: pl.DataFrame,
    w_bank_accounts: pl.DataFrame,
    w_orders: pl.DataFrame,
    w_holdings: pl.DataFrame,
    r_manual_balances: pl.DataFrame,
) -> pl.DataFrame:
    """Money sent to a broker stays out of net worth once a broker's files give the holdings themselves.

    So does money sent to deposits, whose value statements of the bank account cannot give.
    """
    own = w_bank_accounts.filter(use=LEDGER).select(
        "account",
        *PROVENANCE,
        group_type="kind",
        account_group=pl.col("kind").replace({"bank": "Banks", "card": "Cards"}),
    )
    outside = [SCHEMES] if w_orders.is_empty() and w_holdings.is_empty() else [SCHEMES, BROKERS]
    far = w_statement_entries.filter(part=1).select("account").unique().sort("account")
    kind = pl.col("account").replace_strict(
        {BROKERS: "investments", SCHEMES: "insurance"}, default="other", return_dtype=pl.String
    )
    far = far.with_columns(group_type=kind, account_group=pl.lit("Transfers"))
    return pl.concat([own, far], how="diagonal").with_columns(
        currency=pl.lit(RUPEE),
        status=pl.lit("live"),
        is_in_totals=~pl.col("account").is_in(outside),
        is_unvalued=(pl.col("account") == SCHEMES) & r_manual_balances.is_empty(),
    )
