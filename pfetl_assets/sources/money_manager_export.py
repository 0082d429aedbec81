"""Money Manager's spreadsheet export. Its column of amounts is named after the ledger's main currency."""

from dataclasses import replace

import polars as pl

from pfetl_assets.sources.document import Document, Source
from pfetl_assets.sources.model import Reading, Rejected
from pfetl_assets.sources.tabular.layout import Cell, EventColumns, Layout

_CURRENCIES = "INR USD EUR GBP AED SGD AUD CAD CHF SAR QAR KWD OMR BHD MYR NZD HKD JPY NPR LKR PHP".split()  # noqa: SIM905

ENTRIES = Layout(
    "ledger_export_raw",
    "a Money Manager export",
    required={"Date": Cell.MOMENT, "Income/Expense": Cell.CODE}
    | dict.fromkeys(("Account", "Category", "Subcategory"), Cell.TEXT),
    optional={"Note": Cell.TEXT, "Description": Cell.TEXT, "Amount": Cell.NUMBER, "Currency": Cell.CODE}
    | dict.fromkeys(_CURRENCIES, Cell.NUMBER),
    day="date",
    aliases={"Period": "Date", "Accounts": "Account"},
    repeats=("Note", "Account", "Accounts"),  # the second Account is an amount
    event=EventColumns(
        subject=("income_expense", "category", "subcategory", "note"),
        size="main_amount",
        account="account",
        other_account="category",
        time="date",
        is_worded=True,
        is_edited=True,
    ),
)


def _entries(document: Document) -> Reading:
    rows, codes = document.tables[ENTRIES.table], [code.lower() for code in _CURRENCIES]
    filled = [code for code in codes if rows[code].count()]
    if rows.height and len(filled) != 1:
        raise Rejected(
            "It needs one column of amounts named after the main currency, such as INR. Export it again."
        )
    main = filled[0] if filled else codes[0]
    rows = rows.with_columns(main_amount=main, main_currency=pl.lit(main.upper())).drop(codes)
    return replace(document, tables={ENTRIES.table: rows}).as_history("money_manager_export", None)


SOURCES = (Source((ENTRIES,), _entries),)
