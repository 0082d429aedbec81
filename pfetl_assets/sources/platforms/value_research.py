"""Value Research's report of transactions. It tracks what was bought elsewhere, under short names."""

import polars as pl

from pfetl_assets.sources.common import (
    DATED,
    Bronze,
    folio_if_several,
    numbered,
    side_of,
    unsigned,
    with_reinvested,
    word,
)
from pfetl_assets.sources.document import RawFile
from pfetl_assets.sources.model import Reading
from pfetl_assets.sources.platform import Platform
from pfetl_assets.sources.stacked import document_of, header_in, parts_of
from pfetl_assets.sources.tabular.frames import LayoutHints
from pfetl_assets.sources.tabular.layout import Cell, Layout
from pfetl_assets.sources.trades.proof import doubt

SOURCE, _TABLE = "value_research", "value_research_raw"
_EVERY = {"Transaction Date": Cell.DAY, "Transaction Type": Cell.CODE, "Amount(Credits/Debits)": Cell.NUMBER}
FUNDS = Layout(
    _TABLE,
    "funds",
    required=_EVERY | {"Scheme Name": Cell.TEXT, "Price": Cell.NUMBER, "Units(Credits/Debits)": Cell.NUMBER},
    optional={"Folio Number": Cell.ID, "Balance Units": Cell.NUMBER, "Market Value": Cell.NUMBER},
    day="transaction_date",
    blanks=("--",),
)
PPF = Layout(
    _TABLE,
    "ppf",
    required=_EVERY | {"Interest": Cell.NUMBER, "Balance Amount": Cell.NUMBER},
    day="transaction_date",
    blanks=("--",),
)


def _read(file: RawFile) -> Reading | None:
    if not any(header_in(0, row, (FUNDS, PPF)) for row in file.title.rows):
        return None
    parts = [part for grid in file.grids for part in parts_of(grid, (FUNDS, PPF))]
    document = document_of(file, parts, LayoutHints(date_order="dmy"))
    return document.as_history("value_research_transactions", document.account(None, "value-research"))


def _orders(bronze: Bronze) -> pl.DataFrame:
    side = side_of("transaction_type")
    is_paid_out = side == "dividend"
    orders = (
        bronze["r_Value_Research"]
        .filter(section=FUNDS.label)
        .select(
            *DATED,
            date="transaction_date",
            source=pl.lit(SOURCE),
            account="_account",
            side=side,
            name="scheme_name",
            folio=folio_if_several("folio_number", "scheme_name"),
            quantity=pl.when(is_paid_out).then(pl.lit("1")).otherwise(unsigned("units_credits_debits")),
            price=pl.when(~is_paid_out).then("price"),
            amount=unsigned("amount_credits_debits"),
            currency=pl.lit("INR"),
            key=numbered(
                "_account", "transaction_date", side, "units_credits_debits", "price", "amount_credits_debits"
            ),
            _position=-pl.col("_source_row"),  # newest first
        )
    )
    return with_reinvested(orders.with_columns(doubt=doubt()))


def _ppf(bronze: Bronze) -> pl.DataFrame:
    said, amount = word("transaction_type"), pl.coalesce(unsigned("amount_credits_debits"), "interest")
    kinds = {
        "interest": "interest",
        "withdrawal": "withdraw|redemption|maturity",
        "contribution": "invest|deposit",
    }
    kind = pl.coalesce(
        *(pl.when(said.str.contains(words)).then(pl.lit(kind)) for kind, words in kinds.items()), said
    )
    return (
        bronze["r_Value_Research"]
        .filter(section=PPF.label)
        .select(
            *DATED,
            date="transaction_date",
            account=pl.lit("PPF"),
            scheme=pl.lit("ppf"),
            kind=kind,
            description="transaction_type",
            amount=pl.when(kind == "withdrawal").then("-" + amount).otherwise(amount),
            key=numbered("transaction_date", kind, amount),
        )
    )


PLATFORM = Platform(
    name="Value Research",
    tables=("r_Value_Research",),
    readers=(_read,),
    orders=(_orders,),
    retirement=(_ppf,),
    off_exchange_sources=(SOURCE,),
    tracker_sources=(SOURCE,),
)
