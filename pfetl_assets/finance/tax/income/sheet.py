"""The lines of the computation sheet, and what each rests on."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pfetl_assets.finance.tax.income import items


class Line(NamedTuple):
    column: str  # of Tax_Computation
    label: str
    made_of: tuple[str, ...] = ()  # items, or other lines
    is_total: bool = False  # if so it is shown even when it is nothing


_HEADS = ("salary", "house_property", "business", "capital_gains", "other_sources")
_DEDUCTIONS = tuple(
    f"deduction_{section}" for section in ("80c", "80ccd_1b", "80ccd_2", "80d", "80tt", "other")
)
_CREDITS = ("foreign_tax_credit", "tds", "assumed_tds", "tcs", "advance_tax", "self_assessment_tax")
FROM_ITEMS = (
    Line("gross_salary", "  Gross salary", ("salary",)),
    Line("salary_exemptions", "  Less exemptions and professional tax", items.SALARY[3:]),
    Line("house_property", "House property", items.HOUSE),
    Line("business", "Business and trading", items.BUSINESS),
    Line("other_sources", "Other sources", items.OTHER_SOURCES),
    Line("deduction_80c", "  Section 80C", ("deduction_80c",)),
    Line("deduction_80ccd_1b", "  Section 80CCD(1B)", ("deduction_80ccd_1b",)),
    Line("deduction_80ccd_2", "  Section 80CCD(2)", ("employer_nps", "basic_salary")),
    Line("deduction_80d", "  Section 80D", items.DEDUCTIONS[2:5]),
    Line("deduction_80tt", "  Section 80TTA or 80TTB", ("savings_interest", "deposit_interest")),
    Line("deduction_other", "  Other sections", ("deduction_other",)),
    Line("tds", "Less TDS", ("tds",)),
    Line("tcs", "Less TCS", ("tcs",)),
    Line("advance_tax", "Less advance tax", ("advance_tax",)),
    Line("self_assessment_tax", "Less self-assessment tax", ("self_assessment_tax",)),
)
_OTHERS = (
    Line("standard_deduction", "  Less standard deduction"),
    Line("salary", "Salary", ("gross_salary", "salary_exemptions", "standard_deduction")),
    Line("capital_gains", "Capital gains"),
    Line("losses_set_off", "Less losses set off", ("house_property", "business")),
    Line("gross_total_income", "Gross total income", (*_HEADS, "losses_set_off"), is_total=True),
    Line("deductions", "Less deductions", _DEDUCTIONS),
    Line("total_income", "Total income", ("gross_total_income", "deductions"), is_total=True),
    Line("special_income", "  of which at special rates", ("capital_gains",)),
    Line("basic_exemption_used", "  Basic exemption used by those", ("total_income", "special_income")),
    Line("slab_tax", "Tax at the slabs", ("total_income", "special_income")),
    Line("special_tax", "Tax at special rates", ("special_income", "basic_exemption_used")),
    Line("rebate", "Less rebate under section 87A", ("slab_tax",)),
    Line("surcharge", "Surcharge", ("total_income", "surcharge_relief")),
    Line("surcharge_relief", "  after marginal relief of", ("total_income",)),
    Line("cess", "Health and education cess", ("slab_tax", "special_tax", "rebate", "surcharge")),
    Line("tax", "Tax", ("slab_tax", "special_tax", "rebate", "surcharge", "cess"), is_total=True),
    Line("foreign_tax_credit", "Less foreign tax credit"),
    Line("assumed_tds", "Less TDS on salary, assumed", ("salary",)),
    Line("interest_234b", "Interest under section 234B", ("tax", *_CREDITS)),
    Line("interest_234c", "Interest under section 234C"),
    Line(
        "payable",
        "Payable, or (negative) refund",
        ("tax", *_CREDITS, "interest_234b", "interest_234c"),
        is_total=True,
    ),
)
LINES = {line.column: line for line in (*FROM_ITEMS, *_OTHERS)}


def notes_of(row: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """The kind, the column and the text of each note on a row of Tax_Computation."""
    parts = (note.split(": ", 1) for note in (row["notes"] or "").splitlines())
    return [(about.partition(", ")[0], about.partition(", ")[2], text) for about, text in parts]
