"""Everything that bears on a return, as one list: disposals, payouts, trading and the income in the books."""

from datetime import date

import polars as pl

from pfetl_assets.decimals import NO_MONEY, rounded, wide
from pfetl_assets.finance.currency import RUPEE, base_currency, with_rate
from pfetl_assets.finance.dates import fy
from pfetl_assets.finance.people import owner
from pfetl_assets.finance.tax.clubbing import clubbed_lots, clubbed_payouts
from pfetl_assets.finance.tax.gains import RATE, TaxLaw, by_term, tax_on, with_slab_rate
from pfetl_assets.finance.tax.holding_period import with_rule
from pfetl_assets.finance.tax.income.items import GAINS
from pfetl_assets.finance.tax.journal_income import booked_events
from pfetl_assets.finance.tax.missing_actions import with_missing_actions
from pfetl_assets.finance.tax.rule_115 import previous_month_end, with_tt_rate
from pfetl_assets.settings import Settings
from pfetl_assets.sources.common import PROVENANCE

# Until then an Indian company or fund paid the tax on its dividends: sections 10(34) and 10(35).
_DIVIDENDS_TAXED_FROM = date(2020, 4, 1)
_ALWAYS_TAXED = ("foreign_equity", "reit", "listed_bond", "gold_bond")


def tax_events(
    f_investment_realized_events: pl.DataFrame,
    w_lot_movements: pl.DataFrame,
    f_investment_dividends: pl.DataFrame,
    f_investment_market_data: pl.DataFrame,
    w_corporate_actions: pl.DataFrame,
    f_broker_cash: pl.DataFrame,
    f_derivative_lots: pl.DataFrame,
    f_currency_fx_rates: pl.DataFrame,
    f_stated_income: pl.DataFrame,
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
    disposals = _disposals(f_investment_realized_events, w_lot_movements, d_investment_master)
    sales = law.assessed(clubbed_lots(disposals, settings))
    sales = with_missing_actions(sales, f_investment_market_data, w_corporate_actions)
    buybacks = sales.filter("is_dividend").select(
        *("date", "person", "holder", "account", "isin", "currency", "rule", "realized_event", *PROVENANCE),
        amount="sale_value",
        section=pl.lit("2(22)(f)"),
    )
    payouts = _payouts(
        clubbed_payouts(f_investment_dividends, w_lot_movements, settings), d_investment_master
    )
    interest = _interest(f_broker_cash, f_currency_fx_rates, law)
    dividends = _dividends(pl.concat([payouts, buybacks, interest], how="diagonal_relaxed"), law)
    booked = booked_events(f_journal, d_income_subcategory, d_expense_subcategory, d_account_owner)
    events = pl.concat(
        [_gains(sales), dividends, _trading(f_derivative_lots), _stated_gains(f_stated_income, law), booked],
        how="diagonal_relaxed",
    )
    names = dict(d_investment_master["isin", "name"].iter_rows())
    return (
        events.sort("date", maintain_order=True)
        .with_row_index("event", offset=1)
        .with_columns(
            description=pl.coalesce("description", pl.col("isin").replace(names)),
            is_first_sale=(pl.col("source") == "disposal")
            & pl.struct("isin", "fy", "source").is_first_distinct(),
            is_on_anniversary=(pl.col("long_term_from") - pl.col("date")).dt.total_days().eq_missing(1),
        )
    )


def _disposals(realized: pl.DataFrame, journal: pl.DataFrame, master: pl.DataFrame) -> pl.DataFrame:
    details = journal.select(
        *("kind", "isin_2018", "given_by", "ignored_loss", "sale_value", "sale_value_local", "charges_local"),
        -pl.col("units_2018", "stripped_loss"),
        event="number",
    )
    return (
        realized.join(details, on="event", maintain_order="left")
        .join(master.select("isin", "tax_type", "tax_type_source"), on="isin", maintain_order="left")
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
    """Capital that a trust repays is no income: it has lowered the lots' cost."""
    kind, side = pl.col("tax_type"), pl.col("side")
    was_exempt = (pl.col("date") < _DIVIDENDS_TAXED_FROM) & ~kind.is_in(_ALWAYS_TAXED)
    exempt_under = pl.coalesce(
        pl.when(side == "exempt_dividend").then(pl.lit("10(23FD)")),
        pl.when(was_exempt, kind == "listed_equity").then(pl.lit("10(34)")),
        pl.when(was_exempt).then(pl.lit("10(35)")),
    )
    typed = dividends.join(master.select("isin", "tax_type"), "isin", "left", maintain_order="left")
    return typed.filter(side != "repayment").with_columns(
        rule=pl.when(exempt_under.is_not_null()).then(pl.lit("dividend_exempt")).otherwise(side),
        section=exempt_under.fill_null("slab"),
        is_undivided=(kind == "reit") & (side == "dividend").all().over("account", "isin", "date"),
    )


def _interest(f_broker_cash: pl.DataFrame, rates: pl.DataFrame, law: TaxLaw) -> pl.DataFrame:
    paid = with_rate(f_broker_cash.filter(kind="interest"), rates, base_currency(law.d_currency))
    withheld = pl.col("foreign_tax").fill_null(NO_MONEY)
    return paid.select(
        *("date", "account", "currency", *PROVENANCE),
        person=owner(law.settings),
        description=pl.lit("Interest on cash"),
        rule=pl.lit("interest"),
        section=pl.lit("slab"),
        amount_local="amount",
        foreign_tax_local=withheld,
        amount=rounded(wide("amount") * pl.col("fx_rate")),
        foreign_tax=rounded(wide(withheld) * pl.col("fx_rate")),
    )


def _trading(f_derivative_lots: pl.DataFrame) -> pl.DataFrame:
    return f_derivative_lots.filter(pl.col("status") != "open").select(
        *("date", "fy", "person", "account", *PROVENANCE),
        source=pl.lit("derivatives"),
        head=pl.lit("business"),
        description="contract",
        rule="kind",
        section=pl.lit("slab"),
        amount="profit",
        taxable_amount="profit",
        status=pl.col("status").replace("closed", "complete"),
    )


def _dividends(paid: pl.DataFrame, law: TaxLaw) -> pl.DataFrame:
    is_in_rupees = base_currency(law.d_currency) == RUPEE
    fallback = pl.when(pl.col("currency") != RUPEE).then(pl.lit("trade_rates"))
    is_exempt, lacking = (
        pl.col("rule") == "dividend_exempt",
        "missing_rate" if is_in_rupees else "not_in_rupees",
    )

    def in_rupees(name: str) -> pl.Expr:
        return pl.when(is_in_rupees).then(
            pl.coalesce(rounded(wide(f"{name}_local") * pl.col("tt_rate")), name)
        )

    return (
        with_tt_rate(paid, law.f_tt_buying_rates, previous_month_end(pl.col("date")))
        .with_columns(
            source=pl.when(rule="interest").then("rule").otherwise(pl.lit("dividend")),
            head=pl.when(is_exempt).then(pl.lit("exempt")).otherwise(pl.lit("other_sources")),
            fy=fy(pl.col("date")),
            rate=pl.when(is_exempt).then(pl.lit(0, RATE)),
            cess=pl.lit(law.d_tax_rules.sort("precedence")["cess"].last(), RATE),
            fx_method=pl.when(pl.col("tt_rate").is_not_null())
            .then(pl.lit("convert_gain"))
            .otherwise(fallback),
            taxable_amount=pl.when(is_exempt, is_in_rupees).then(NO_MONEY).otherwise(in_rupees("amount")),
            foreign_tax=in_rupees("foreign_tax"),
        )
        .with_columns(
            status=pl.when(pl.col("taxable_amount").is_null())
            .then(pl.lit(lacking))
            .otherwise(pl.lit("complete"))
        )
        .pipe(with_slab_rate, law.settings)
        .with_columns(tax=tax_on("taxable_amount"))
    )


def _stated_gains(f_stated_income: pl.DataFrame, law: TaxLaw) -> pl.DataFrame:
    """Gains made elsewhere. An undated one takes the year's last rates, and bears advance tax from its start."""
    year, item = pl.col("fy").str.head(4).cast(pl.Int32), pl.col("item")
    terms, types = ({name: pair[place] for name, pair in GAINS.items()} for place in (0, 1))
    stated = f_stated_income.filter(item.is_in(list(GAINS))).select(
        *("fy", "person", "amount", *PROVENANCE),
        description=pl.coalesce("payer", "item"),
        dated=pl.coalesce("date", pl.date(year, 4, 1)),
        date=pl.coalesce("date", pl.date(year + 1, 3, 31)),
        stated_term=item.replace(terms),
        tax_type=item.replace(types),
        kind=pl.lit("sell"),
        acquired_on=pl.lit(None, pl.Date),
    )
    rules = law.d_tax_rules.select("rule", "cess", "^(short|long)_(section|rate)$").unique()
    return (
        with_rule(stated, law.d_tax_rules)
        .join(rules, "rule", maintain_order="left")
        .with_columns(term="stated_term", date="dated", taxable_amount="amount")
        .with_columns(section=by_term("section"), rate=by_term("rate"))
        .pipe(with_slab_rate, law.settings)
        .with_columns(
            tax=tax_on("amount"),
            account=pl.lit("elsewhere"),
            source=pl.lit("stated"),
            head=pl.lit("capital_gains"),
            status=pl.lit("complete"),
        )
    )
