"""Which sections the terminal shows, and the workbook that has them all."""

import io
from datetime import date
from decimal import Decimal

from pfetl_assets.filing import computation, foreign, form_112a, gains
from pfetl_assets.filing.sections import Section
from pfetl_assets.filing.year import TaxYear
from pfetl_assets.finance.tax.income import items
from pfetl_assets.finance.tax.income.sheet import notes_of

LIMITS = (
    "This is an estimate, which no tax professional has reviewed. It is for a resident individual, and leaves out "
    "sales of property, crypto-assets, reinvestment reliefs, relief on arrears, and interest and fees "
    "for a late return."
)
_RUPEES = r"[>=10000000]##\,##\,##\,##0.00;[>=100000]##\,##\,##0.00;##,##0.00"


def summary(year: TaxYear) -> list[Section]:
    sections = [computation.computation(year), gains.gaps(year)]
    if year.currency == "INR":
        sections += [computation.advance_tax(year), computation.department(year, with_matched=False)]
        sections += [gains.by_rate(year), gains.by_period(year), gains.trading(year), gains.losses(year)]
        sections += [
            gains.against_the_ledger(year),
            gains.comparison(year),
            foreign.sales(year),
            foreign.income(year),
        ]
    return list(filter(None, [*sections, foreign.accounts(year), foreign.shares_in_short(year)]))


def _sheets(year: TaxYear) -> dict[str, list[Section]]:
    """Named for the schedules of ITR-2 and ITR-3."""
    evidence = computation.evidence
    questions = dict.fromkeys(
        f"{kind.capitalize()}: {text}" for row in year.computation for kind, _, text in notes_of(row)
    )
    return {
        "Computation": [computation.computation(year)],
        "Salary": [evidence("Salary", year, *items.SALARY)],
        "House property": [evidence("House property", year, *items.HOUSE)],
        "BP": [evidence("Business", year, *items.BUSINESS), gains.trading(year)],
        "CG": [gains.by_row_of_schedule(year), gains.by_rate(year), gains.by_period(year)],
        "112A": [form_112a.as_section(year.schedule_112a)],
        "OS": [evidence("Other sources", year, *items.OTHER_SOURCES)],
        "CFL": [gains.losses(year)],
        "VI-A": [evidence("Paid, before each section's limit", year, *items.DEDUCTIONS, "employer_nps")],
        "FSI": [foreign.income(year), foreign.payments(year), foreign.sales(year)],
        "TR": [foreign.relief(year)],
        "FA": [foreign.accounts(year), foreign.shares(year)],
        "Taxes paid": [evidence("Taxes paid", year, *items.CREDITS), computation.advance_tax(year)],
        "Reconciliation": [computation.department(year, with_matched=True), gains.comparison(year)],
        "Open questions": [Section("On the computation", notes=[*questions, LIMITS]), gains.gaps(year)],
    }


def workbook(year: TaxYear) -> bytes:
    import xlsxwriter

    with xlsxwriter.Workbook(
        packed := io.BytesIO(), {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        bold, rupees = book.add_format({"bold": True}), book.add_format({"num_format": _RUPEES})
        for name, sections in _sheets(year).items():
            sheet = book.add_worksheet(name)
            sheet.set_column(0, 0, 38)
            sheet.set_column(1, 15, 18)
            for number, (cells, is_heading) in enumerate(_rows(sections)):
                for place, cell in enumerate(cells):
                    if isinstance(cell, Decimal):
                        sheet.write_number(
                            number, place, float(cell), rupees if cell == round(cell, 2) else None
                        )
                    elif isinstance(cell, int | date):
                        sheet.write(number, place, cell)
                    elif cell != "":  # `write` would take some text for a formula
                        sheet.write_string(
                            number,
                            place,
                            "unknown" if cell is None else str(cell),
                            bold if is_heading else None,
                        )
    return packed.getvalue()


def _rows(sections: list[Section]) -> list[tuple[list[object], bool]]:
    rows: list[tuple[list[object], bool]] = []
    for section in filter(None, sections):
        rows += [
            ([*cells], True) for cells in ([section.title], section.header if section.rows else ()) if cells
        ]
        rows += [([*cells], False) for cells in (*section.rows, *([note] for note in section.notes), [])]
    return rows or [(["Nothing is known for this schedule."], False)]
