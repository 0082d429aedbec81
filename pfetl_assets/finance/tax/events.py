"""Everything that bears on a return, as one list: disposals, dividends and the income in the books."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import NO_MONEY, rounded, wide
from pfetl_assets.finance.books.marts.facts import categorised
from pfetl_assets.finance.currency import RUPEE, base_currency
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.people import shared_out
from pfetl_assets.finance.tax.gains import RATE, TaxLaw, tax_on, with_slab_rate
from pfetl_assets.finance.tax.rupees import previous_month_end, with_tt_rate
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import PROVENANCE

# Until then an Indian company or fund paid the tax on its dividends: sections 10(34) and 10(35).
_DIVIDENDS_TAXED_FROM = date(2020, 4, 1)
_ALWAYS_TAXED = ("foreign_equity", "reit", "listed_bond", "gold_bond")


def tax_events(
    f_investment_realized_events: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    f_journal: pl.DataFrame,
    d_income_subcategory: pl.DataFrame,
    d_expense_subcategory: pl.DataFrame,
    d_account_owner: pl.DataFrame,
    d_investment_master: pl.DataFrame,
    d_currency: pl.DataFrame,
    d_tax_rules: pl.DataFrame,
    w_values_2018: pl.DataFrame,
    f_tt_buying_rates: pl.DataFrame,
    settings: Settings,
) -> pl.DataFrame:
    law = TaxLaw(d_tax_rules, w_values_2018, f_tt_buying_rates, d_currency, settings)
    sales = law.assessed(_disposals(f_investment_realized_events, w_lot_movements, d_investment_master))
    buybacks = sales.filter("is_dividend").select(
        *("date", "person", "account", "isin", "currency", "rule", "realized_event", *PROVENANCE),
        amount="sale_value",
        section=pl.lit("2(22)(f)"),
    )
    payouts = _payouts(f_investment_dividends, d_investment_master)
    dividends = _dividends(pl.concat([payouts, buybacks], how="diagonal_relaxed"), law)
    booked = _booked(f_journal, d_income_subcategory, d_expense_subcategory, d_account_owner)
    events = pl.concat([_gains(sales), dividends, booked], how="diagonal_relaxed")
    names = dict(d_investment_master["isin", "name"].iter_rows())
    return (
        events.sort("date", maintain_order=True)
        .with_row_index("event", offset=1)
        .with_columns(
            description=pl.coalesce("description", pl.col("isin").replace(names)),
            is_on_anniversary=(pl.col("long_term_from") - pl.col("date")).dt.total_days().eq_missing(1),
        )
    )


def _disposals(realized: pl.DataFrame, journal: pl.DataFrame, master: pl.DataFrame) -> pl.DataFrame:
    details = journal.select(
        *("kind", "isin_2018", "ignored_loss", "sale_value", "sale_value_local", "charges_local"),
        -pl.col("units_2018", "stripped_loss"),
        event="number",
    )
    return (
        realized.join(details, on="event", maintain_order="left")
        .join(master.select("isin", "tax_type"), on="isin", maintain_order="left")
        .rename({"event": "realized_event"})
    )


def _gains(sales: pl.DataFrame) -> pl.DataFrame:
    head = pl.coalesce(
        pl.when("is_exempt").then(pl.lit("exempt")),
        pl.when(pl.col("term") == "intraday").then(pl.lit("speculative")),
        pl.lit("capital_gains"),
    )
    is_classed = pl.col("term").is_not_null() | pl.col("is_exempt")
    return sales.with_columns(
        pl.when(is_classed).then(pl.col("section", "rate")),
        source=pl.lit("disposal"),
        head=head,
        amount="gain",
        taxable_amount="taxable_gain",
    )


def _payouts(dividends: pl.DataFrame, master: pl.DataFrame) -> pl.DataFrame:
    kind = pl.col("tax_type")
    is_exempt = (pl.col("date") < _DIVIDENDS_TAXED_FROM) & ~kind.is_in(_ALWAYS_TAXED)
    exempt_under = pl.when(kind == "listed_equity").then(pl.lit("10(34)")).otherwise(pl.lit("10(35)"))
    typed = dividends.join(master.select("isin", "tax_type"), "isin", "left", maintain_order="left")
    return typed.with_columns(
        rule=pl.when(is_exempt).then(pl.lit("dividend_exempt")).otherwise(pl.lit("dividend")),
        section=pl.when(is_exempt).then(exempt_under).otherwise(pl.lit("slab")),
    )


def _dividends(paid: pl.DataFrame, law: TaxLaw) -> pl.DataFrame:
    is_in_rupees = base_currency(law.d_currency) == RUPEE
    fallback = pl.when(pl.col("currency") != RUPEE).then(pl.lit("trade_rates"))
    is_exempt = pl.col("rule") == "dividend_exempt"

    def in_rupees(name: str) -> pl.Expr:
        return pl.when(is_in_rupees).then(
            pl.coalesce(rounded(wide(f"{name}_local") * pl.col("tt_rate")), name)
        )

    return (
        with_tt_rate(paid, law.f_tt_buying_rates, previous_month_end(pl.col("date")))
        .with_columns(
            source=pl.lit("dividend"),
            head=pl.when(is_exempt).then(pl.lit("exempt")).otherwise(pl.lit("other_sources")),
            fy=fy(pl.col("date")),
            rate=pl.when(is_exempt).then(pl.lit(0, RATE)),
            cess=pl.lit(law.d_tax_rules.sort("precedence")["cess"].last(), RATE),
            fx_method=pl.when(pl.col("tt_rate").is_not_null())
            .then(pl.lit("convert_gain"))
            .otherwise(fallback),
            taxable_amount=pl.when(is_exempt, is_in_rupees).then(NO_MONEY).otherwise(in_rupees("amount")),
            foreign_tax=in_rupees("foreign_tax"),
            status=pl.lit("complete" if is_in_rupees else "not_in_rupees"),
        )
        .pipe(with_slab_rate, law.settings)
        .with_columns(tax=tax_on("taxable_amount"))
    )


def _booked(
    journal: pl.DataFrame, income_traits: pl.DataFrame, expense_traits: pl.DataFrame, owners: pl.DataFrame
) -> pl.DataFrame:
    """Tax already paid is entered as negative income or as an expense. Gains are taxed from the lots.

    A dividend with an ISIN is taxed from the broker's file, and a credit that nothing explains waits until it is.
    """
    category = ["category", "subcategory"]
    explained = journal.filter(pl.col("isin").is_null(), pl.col("rule") != "unexplained")
    income = categorised(explained, "income").join(income_traits, on=category, maintain_order="left")
    tax_categories = expense_traits.filter("is_tax_credit")
    payments = categorised(explained, "expense").join(tax_categories, on=category, maintain_order="left")
    paid = payments.with_columns(-pl.col("amount"), tax_head=pl.lit("tax_credit"))
    is_credit = pl.col("tax_head") == "tax_credit"
    is_taxed = ~pl.col("tax_head").is_in(["tax_credit", "exempt", "capital_gains"])
    return (
        pl.concat([income, paid], how="diagonal_relaxed")
        .pipe(shared_out, owners, ["amount"])
        .select(
            *("date", "person", "account", *PROVENANCE),
            fy=fy(pl.col("date")),
            source=pl.lit("ledger"),
            head=pl.when(is_credit).then(pl.coalesce("credit_head", "tax_head")).otherwise("tax_head"),
            description=pl.concat_str(category, separator=" / "),
            rule=pl.format("ledger_{}", "tax_head"),
            amount=pl.when(is_credit).then(NO_MONEY).otherwise("amount"),
            taxable_amount=pl.when(is_taxed).then("amount").otherwise(NO_MONEY),
            tax_credit=pl.when(is_credit).then(-pl.col("amount")),
            status=pl.lit("complete"),
        )
    )
