"""The judgements behind the figures, in one list."""

import polars as pl


def financial_rules(
    d_asset_subcategory: pl.DataFrame, d_investment_master: pl.DataFrame, w_broker_accounts: pl.DataFrame
) -> pl.DataFrame:
    return pl.concat(
        [
            _rules(
                d_asset_subcategory,
                "account",
                "role",
                pl.format("Its name and its group, {}.", "account_group"),
            ),
            _rules(d_investment_master, "isin", "tax_type", pl.col("tax_type_source")),
            _rules(w_broker_accounts, "account", "is_in_ledger", pl.col("rule")),
        ]
    )


def _rules(table: pl.DataFrame, subject: str, rule: str, reason: pl.Expr) -> pl.DataFrame:
    return table.select(rule=pl.lit(rule), subject=subject, value=pl.col(rule).cast(pl.String), reason=reason)
