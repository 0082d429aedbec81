"""A person's tax year, for reading."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path

from pfetl_assets.cli import terminal
from pfetl_assets.cli.tax_brokers import say_comparison
from pfetl_assets.cli.tax_files import FORM_112A
from pfetl_assets.cli.tax_rows import NO_BANK_RATE, PERIODS_HEADER, asset_notes, bucket, period_rows
from pfetl_assets.cli.tax_year import Row, TaxYear
from pfetl_assets.wording import counted, money, plain

_METHODS = {"convert_each_leg": "Converting each leg", "convert_gain": "Converting the gain"}
_AGREEMENT = {
    "agrees": "They agree.",
    "differs": "They differ. Look for a sale that one of them lacks. The tax is from the lots.",
    "not_in_ledger": "The ledger records no gains. The tax is from the lots.",
    "missing_history": "They cannot be compared until every purchase is known.",
}
_LIMITS = (
    "This is an estimate, not a return. It leaves out surcharge, the section 87A rebate, the slabs (one marginal "
    "rate stands for them), unused basic exemption, interest under sections 234B and 234C, reinvestment reliefs, "
    "foreign tax credit, derivatives, property, crypto-assets and non-residents. "
    "No tax is worked out on salary, dividends or other income."
)


def say_year(year: TaxYear) -> None:
    terminal.say(f"Tax estimate for {year.person}, {year.fy}, as of {year.as_of:%d %b %Y}", bold=True)
    if year.as_of < date(int(year.fy[:4]) + 1, 3, 31):
        terminal.say("The year has not ended in the published data.")
    if gaps := list(_gaps(year)):
        terminal.say_heading("Incomplete: the figures cover only what is known")
        for gap in gaps:
            terminal.say(f"- {gap}")
    if year.currency == "INR":
        for summary in year.summary:
            _say_gains(year, summary)
            _say_losses(summary)
        _say_foreign_sales(year)
        _say_income(year)
        say_comparison(year.broker_comparison)
    _say_foreign_holdings(year)


def _gaps(year: TaxYear) -> Iterator[str]:
    if year.currency != "INR":
        yield f'Tax needs rupees, and the base currency is {year.currency}. Set base_currency = "INR" and run again.'
        return
    for row in year.doubts:
        sale = f"{plain(row['quantity'])} units of {row['description']}, first sold on {row['date']},"
        if row["status"] == "missing_history":
            yield (
                f"{sale} have no known purchase, and are left out. Add the earlier statement, or a line to a trades "
                f"file headed date,isin,side,quantity,price,account, as bought, before any split or bonus: "
                f"DATE,{row['isin']},buy,QUANTITY,PRICE,{row['account']}"
            )
        else:
            yield (
                f"{sale} have no value for 31 January 2018, so the tax may be too high. Add NSE's price file of "
                "that day, or give an fmv_2018 in an instruments file, under the ISIN of that day."
            )
    for row in year.vanished:
        units = f"{plain(-row['difference'])} units of {row['name']}"
        yield f"{units} are gone from {row['account']}'s statement of {row['date']}, with no sale. {row['remedy']}"
    for row in year.unrecorded:
        yield (
            f"{row['account']}'s report has {counted(row['sales'], 'sale')} from {row['date']} to {row['last_date']} "
            "that no order history has. Add the order history for those days."
        )
    if earlier := ", ".join(row["fy"] for row in year.earlier_gaps):
        yield f"Losses brought forward may be wrong, since earlier years are incomplete: {earlier}."


def _say_gains(year: TaxYear, summary: Row) -> None:
    terminal.say_heading("Capital gains")
    if not year.gains:
        terminal.say("No taxable gain or loss is known.")
        return
    fields = ("gain", "loss_set_off", "exemption_used", "taxable_gain", "tax")
    rows = [(*bucket(row), *(row[field] for field in fields)) for row in year.gains]
    _table(("Term", "Section", "Rate", "Gain", "Loss set off", "Exemption", "Taxable", "Tax"), rows, labels=2)
    terminal.say()
    tax, cess = summary["capital_gains_tax"], summary["cess"]
    _figures(
        ("Tax on capital gains", tax),
        ("Cess", cess),
        ("Tax with cess", tax + cess),
        ("Section 112A exemption unused", summary["exemption_limit"] - summary["exemption_used"]),
    )
    terminal.say_heading("Gains by advance-tax period, after set-off and before the exemption")
    _table(PERIODS_HEADER, period_rows(year), labels=2)


def _say_losses(summary: Row) -> None:
    if summary["loss_brought_forward"] or summary["loss_carried_forward"]:
        terminal.say_heading("Capital losses")
        _figures(
            ("Brought forward", summary["loss_brought_forward"]),
            ("  of which set off", summary["earlier_loss_used"]),
            ("  of which lapsed", summary["loss_lapsed"]),
            ("Carried forward", summary["loss_carried_forward"]),
            ("  of which short-term", summary["short_term_loss_carried_forward"]),
        )
    if summary["speculative_gain"] or summary["speculative_loss_carried_forward"]:
        terminal.say_heading("Intraday trades, which are speculative business income")
        _figures(
            ("Net gain", summary["speculative_gain"]),
            (f"Tax at {plain(summary['slab_rate'] * 100)}%, before cess", summary["speculative_tax"]),
            ("Loss carried forward", summary["speculative_loss_carried_forward"]),
        )


def _say_foreign_sales(year: TaxYear) -> None:
    if year.foreign_sales:
        terminal.say_heading("Foreign sales, by Rule 115")
    for row in year.foreign_sales:
        if row["fx_method"] in _METHODS:
            terminal.say(
                f"The method used is {row['fx_method']} (tax.foreign_method). Gains before indexation:"
            )
            _figures(*((label, row[method]) for method, label in _METHODS.items()))
        else:
            _paragraph(
                f"A gain of {_rupees(row['taxable_gain'])} is at the trades' own exchange rates, not by Rule 115: "
                "SBI's TT buying rate is unknown. Add SBI_REFERENCE_RATES_USD.csv, or its like for another "
                "currency, to see both methods."
            )


def _say_income(year: TaxYear) -> None:
    if year.income:
        terminal.say_heading("Income by head")
        fields = ("ledger_amount", "investment_amount", "tax_credit", "foreign_tax")
        rows = [(_head(row["head"]), *(row[field] for field in fields)) for row in year.income]
        _table(("Head", "In the ledger", "From holdings", "TDS and advance tax", "Withheld abroad"), rows)
        terminal.say("The ledger and the holdings may record the same receipt, so do not add them.")
    for row in year.reconciliation:
        terminal.say_heading("Actual gains: the ledger against the lots")
        figures = (
            ("Ledger", row["ledger_gain"]),
            ("Lots", row["lot_gain"]),
            ("Difference", row["difference"]),
        )
        _figures(*(figure for figure in figures if figure[1] is not None))
        terminal.say(_AGREEMENT[row["status"]])


def _head(head: str) -> str:
    return "No known head" if head == "tax_credit" else head.replace("_", " ").capitalize()


def _say_foreign_holdings(year: TaxYear) -> None:
    if year.foreign_assets:
        terminal.say_heading(f"Foreign shares in the calendar year {year.fy[:4]} (Schedule FA, table A3)")
        fields = ("name", "initial_value", "peak_value", "closing_value", "gross_paid", "gross_proceeds")
        rows = [[row[field] for field in fields] for row in year.foreign_assets]
        _table(("Holding", "Initial", "Peak", "Closing", "Dividends", "Proceeds"), rows)
        notes: dict[str, list[str]] = {}
        for row in year.foreign_assets:
            for note in asset_notes(row):
                notes.setdefault(note, []).append(row["name"])
        for note, names in notes.items():
            _paragraph(f"- {note}" if len(names) == len(rows) else f"- {', '.join(names)}: {note}")
        if all(row["gross_paid"] == 0 for row in year.foreign_assets):
            terminal.say("- No dividend is recorded. Add any to a trades file, with the side dividend.")
    if year.foreign_dividends:
        terminal.say_heading(f"Foreign dividends in {year.fy}")
        _figures(("Before tax", _sum(year, "amount")), ("Withheld abroad", _sum(year, "foreign_tax")))
        if unrated := sum(row["tt_rate"] is None for row in year.foreign_dividends):
            terminal.say(f"- {unrated} of {len(year.foreign_dividends)}: {NO_BANK_RATE}")


def _sum(year: TaxYear, field: str) -> Decimal | None:
    amounts = [row[field] for row in year.foreign_dividends]
    return None if None in amounts else sum(amounts, Decimal(0))


def say_files(paths: Sequence[Path], *, has_template: bool) -> None:
    terminal.say_heading(f"Written to {paths[0].parent}" if paths else "There is no schedule to write.")
    for path in paths:
        advice = " (for the exact header that the portal wants, give its template with --template)"
        terminal.say(path.name + (advice if path.name == FORM_112A and not has_template else ""))


def say_limits() -> None:
    _paragraph(_LIMITS)


def _paragraph(text: str) -> None:
    terminal.say(textwrap.fill(text, 110, break_on_hyphens=False))


def _rupees(amount: Decimal | None) -> str:
    return money(amount, places=2)


def _table(header: Sequence[str], rows: Sequence[Sequence[object]], labels: int = 1) -> None:
    cells = [[_rupees(cell) if isinstance(cell, Decimal | None) else cell for cell in row] for row in rows]
    terminal.say_table(header, cells, right=range(labels, len(header)))


def _figures(*figures: tuple[str, Decimal | None]) -> None:
    for label, amount in figures:
        terminal.say(f"{label:<32}{_rupees(amount):>18}")
