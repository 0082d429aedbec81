"""The items that a return is made of. The income file names them, and every other source is read into them."""

SALARY = (
    "salary",
    "basic_salary",
    "employer_nps",
    "exempt_allowances",
    "exempt_retirement",
    "professional_tax",
)
HOUSE = ("rent_received", "municipal_tax", "let_out_interest", "home_loan_interest", "home_repair_interest")
BUSINESS = ("business_income", "business_expenses", "futures_and_options")
INTEREST = ("savings_interest", "deposit_interest", "other_interest")
DIVIDENDS = ("dividends", "buyback_dividend", "foreign_dividends")
OTHER_SOURCES = (*INTEREST, "foreign_interest", *DIVIDENDS, "other_income")
DEDUCTIONS = (
    *("deduction_80c", "deduction_80ccd_1b", "deduction_80d", "deduction_80d_parents"),
    *("deduction_80d_senior_parents", "deduction_other"),
)
PAYMENTS = ("advance_tax", "self_assessment_tax")
CREDITS = ("tds", "tcs", *PAYMENTS)
# Gains made elsewhere, each with its term and the kind of instrument whose rule it follows.
GAINS = {
    "stcg_111a": ("short", "listed_equity"),
    "ltcg_112a": ("long", "listed_equity"),
    "stcg_slab": ("short", "foreign_equity"),
    "ltcg_other": ("long", "foreign_equity"),
}
ITEMS = (*SALARY, *HOUSE, *BUSINESS, *OTHER_SOURCES, *GAINS, *DEDUCTIONS, *CREDITS)
MAY_BE_LOSSES = (*GAINS, "business_income", "futures_and_options")
# The department also lists these. They are compared, and never counted.
SALE, UNCLASSIFIED = "sale", "unclassified"

INCOME_FILE, FORM_16, FORM_26AS, AIS, BOOKS, PROJECTED = (
    "income_file",
    "form_16",
    "form_26as",
    "ais",
    "books",
    "projected",
)
DEPARTMENT = (FORM_26AS, AIS)
