"""The judgements behind the figures, in one list."""

import polars as pl

from pfetl_assets.finance.household import accounts, categories
from pfetl_assets.settings import Settings

_COLUMNS = dict.fromkeys(("rule", "subject", "value", "reason"), pl.String)


def financial_rules(
    w_ledger_accounts: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    judged = [
        (account, accounts.classify(group_type, account, group, settings))
        for group_type, account, group in w_ledger_accounts[
            "group_type", "account", "account_group"
        ].iter_rows()
    ]
    judged += [
        (f"{kind}: {category} / {subcategory}", categories.classify(kind, category, subcategory, settings))
        for kind, table in (("income", d_income_subcategory), ("expense", d_expense_subcategory))
        for category, subcategory in table["category", "subcategory"].iter_rows()
    ]
    rows = [
        (rule, subject, str(value).lower(), reason)
        for subject, judgements in judged
        for rule, (value, reason) in judgements.items()
        if value is not None
    ]
    why_kind = (
        pl.when("is_guessed")
        .then(pl.lit("Its name, or its group in the ledger."))
        .otherwise(pl.lit("The balances file."))
    )
    return pl.concat(
        [
            pl.DataFrame(rows, _COLUMNS, orient="row"),
            _rules(
                w_balance_entries.unique("account", keep="last", maintain_order=True),
                "account",
                "kind",
                why_kind,
            ),
            _rules(d_investment_master, "isin", "tax_type", pl.col("tax_type_source")),
            _rules(w_broker_accounts, "account", "is_in_ledger", pl.col("rule")),
        ]
    )


def _rules(table: pl.DataFrame, subject: str, rule: str, reason: pl.Expr) -> pl.DataFrame:
    return table.select(rule=pl.lit(rule), subject=subject, value=pl.col(rule).cast(pl.String), reason=reason)
