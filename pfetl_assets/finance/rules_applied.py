"""The judgements behind the figures, in one list."""

import polars as pl

from pfetl_assets.finance.books import accounts, categories
from pfetl_assets.settings import Settings

_COLUMNS = dict.fromkeys(("rule", "subject", "value", "reason"), pl.String)


def financial_rules(
    d_account: pl.DataFrame,
    w_balance_entries: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    w_broker_accounts: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    real = d_account.filter(accounts.IS_REAL).iter_rows(named=True)
    judged = [(account["account"], accounts.judgements(account, settings)) for account in real]
    judged += [
        (f"{kind}: {category} / {subcategory}", categories.classify(kind, category, subcategory, settings))
        for kind, table in (("income", d_income_subcategory), ("expense", d_expense_subcategory))
        for category, subcategory in table["category", "subcategory"].iter_rows()
    ]
    rows = [
        (rule, subject, str(value).lower(), reason)
        for subject, judgements in judged
        for rule, (value, reason) in judgements.items()
        if value is not None and rule != "owners"
    ]
    placed = w_broker_accounts.with_columns(is_in_ledger=pl.col("in_ledger_from").is_not_null())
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
            _rules(placed, "account", "is_in_ledger", pl.col("rule")).unique(maintain_order=True),
        ]
    )


def _rules(table: pl.DataFrame, subject: str, rule: str, reason: pl.Expr) -> pl.DataFrame:
    return table.select(rule=pl.lit(rule), subject=subject, value=pl.col(rule).cast(pl.String), reason=reason)
