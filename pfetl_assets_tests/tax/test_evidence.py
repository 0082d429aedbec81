"""From documents and statements to the computation: each amount once, with its source."""

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.investments.portfolios import SHARE, figures, portfolio
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import everything, read
from pfetl_assets_tests.tax.documents import (
    BANK,
    BORN,
    EMPLOYER,
    PAN,
    ais,
    element,
    encrypted,
    form_16,
    form_26as,
)

SALARY = element("TDS-192", EMPLOYER, ("31/03/2026", 20_00_000, "190000", "Active"))
INTEREST = [
    element(
        "TDS-194A", BANK, ("31/03/2026", 40_000, "4000", "Active"), ("30/09/2025", 9_000, "900", "Inactive")
    ),
    element("SFT-016(TD)", BANK, ("31/03/2026", 40_000, "", "Active")),
    element("SFT-016(SB)", BANK, ("31/03/2026", 1_200, "", "Active")),
]


def bank(*rows):
    """Each row is a day, a narration and money in."""
    lines, balance = [], 10_00_000
    for day, narration, amount in rows:
        balance += amount
        lines.append(f"{day},-,{narration},{max(-amount, 0) or ' '},{max(amount, 0) or ' '},{balance},101")
    title = "Statement of Account No - 918010000001111 for the period (From : 01-04-2025  To : 31-03-2026)"
    return "\n".join([title, "", "Tran Date,CHQNO,PARTICULARS,DR,CR,BAL,SOL", *lines, ""])


def income(*lines):
    return {
        "income.csv": "\n".join(
            ["fy,person,item,amount,tds", *(line + "," * (4 - line.count(",")) for line in lines), ""]
        )
    }


def year(book, regime="new", fy="2025-26"):
    return book["Tax_Computation"].filter(fy=fy, regime=regime).row(0, named=True)


def counted(book, fy="2025-26"):
    rows = (
        book["f_Tax_Items"].filter(fy=fy).select("item", "source", "counted").group_by("item", "source").sum()
    )
    return {
        (item, source): amount for item, source, amount in rows["item", "source", "counted"].rows() if amount
    }


def test_an_amount_in_every_source_counts_once():
    statement = bank(
        ("30-04-2025", "NEFT/CITIN25150000001/ORCHID LLP SALARY", 1_30_000),
        ("30-06-2025", "SB INT.PD", 1_200),
    )
    book = Pipeline(
        {
            "ais.json": ais(SALARY, *INTEREST),
            "26as.txt": form_26as(),
            "16.pdf": form_16(),
            "bank.csv": statement,
        }
    )
    assert counted(book) == {
        ("salary", "form_16"): 20_00_000,
        ("exempt_allowances", "form_16"): 1_20_000,
        ("professional_tax", "form_16"): 2_400,
        ("deduction_80c", "form_16"): 1_50_000,
        ("deduction_other", "form_16"): 10_000,
        ("deposit_interest", "ais"): 40_000,
        ("savings_interest", "ais"): 1_200,
        ("tds", "ais"): 1_90_000,
        ("tds", "form_26as"): 4_000,
        ("tcs", "form_26as"): 12_000,
    }
    assert (year(book, "old")["salary"], year(book)["total_income"], year(book)["is_complete"]) == (
        18_27_600,
        19_66_200,
        True,
    )
    assert (float(year(book)["tax"]), year(book)["payable"], year(book)["itr_form"]) == (
        2_00_969.6,
        -5030,
        "ITR-1",
    )


def test_take_home_pay_is_a_floor_and_the_head_is_incomplete_until_gross_pay_is_known():
    files = {"bank.csv": bank(("30-04-2025", "NEFT/CITIN25150000001/ORCHID LLP SALARY", 15_00_000))}
    before = year(Pipeline(files))
    assert not before["is_complete"]
    assert "missing, salary: ₹15,00,000 of it is take-home pay" in before["notes"]
    assert before["payable"] == 0
    after = year(Pipeline(files | income("FY 2025-2026,Self,Salary,1800000,150000")))
    assert (after["gross_salary"], after["tds"], after["assumed_tds"], after["is_complete"]) == (
        18_00_000,
        1_50_000,
        0,
        True,
    )


def test_the_books_give_interest_premiums_schemes_and_each_tax_payment_in_its_own_year():
    book = Pipeline(
        {
            "bank.csv": bank(
                ("10-05-2025", "INT ON FD 50300000001111", 7_000),
                ("12-05-2025", "ACH/STAR HEALTH INSURANCE", -18_000),
                ("13-05-2025", "ACH/LIC OF INDIA PREMIUM", -30_000),
                ("14-05-2025", "TRANSFER TO PPF 123456789", -50_000),
                ("20-07-2025", "CBDT INCOME TAX PAYMENT", -9_000),
                ("14-09-2025", "CBDT INCOME TAX PAYMENT", -20_000),
                ("15-09-2025", "UPI/P2A/513400000001/RAVI/dinner share", 600),
            )
        }
    )
    wanted = {
        "deposit_interest": 7_000,
        "deduction_80d": 18_000,
        "deduction_80c": 80_000,
        "advance_tax": 20_000,
    }
    assert counted(book) == {(item, "books"): amount for item, amount in wanted.items()}
    assert counted(book, "2024-25") == {("self_assessment_tax", "books"): 9_000}


def test_the_books_add_only_what_the_department_lacks_and_the_differences_are_listed():
    trades = "2025-04-07,SHARE,buy,10,100 2025-06-02,SHARE,dividend,10,50 2025-07-01,SHARE,sell,10,120"
    sales = element(
        "SFT-17-LES(M)",
        "CDSL",
        ("01/07/2025", 1200, f"SHARE({SHARE})", "Active"),
        ("02/07/2025", 900, "ZED(INEZ00301016)", "Active"),
    )
    challans = [
        ["2025-26", "Advance Tax", "20,000", "16/07/2025"],
        ["2024-25", "Self Assessment Tax", "700", "01/07/2025"],
    ]
    statement = bank(("30-06-2025", "SB INT.PD", 50_000), ("15-07-2025", "CBDT INCOME TAX PAYMENT", -20_000))
    book = portfolio(
        trades, files={"ais.json": ais(*INTEREST[1:], sales, challans=challans), "bank.csv": statement}
    )
    assert figures(book.rows("Tax_Department_Lines", "family", "stated", "ours", "status")) == [
        ("advance_tax", 20_000, 20_000, "matched"),
        ("dividends", None, 500, "missing_there"),
        ("interest", 41_200, 50_000, "differs"),
        ("sale", 1200, 1200, "matched"),
        ("sale", 900, None, "missing_here"),
    ]
    assert (year(book)["other_sources"], year(book)["advance_tax"]) == (50_500, 20_000)
    assert "AIS has sales that your files lack" in year(book)["notes"]


def test_a_later_download_replaces_an_earlier_one():
    earlier = ais(element("TDS-192", EMPLOYER, ("30/09/2025", 10_00_000, "95000", "Active")))
    assert year(Pipeline({"a.json": ais(SALARY), "b.json": earlier}))["gross_salary"] == 20_00_000


def test_two_peoples_documents_are_never_added_up():
    files = {"his.json": ais(SALARY), "hers.json": ais(*INTEREST, pan="XYZPE9876K")}
    assert 'spouse = ["pan-876K"]' in Pipeline(files).messages("f_Stated_Income")[0]
    listed = Pipeline(files, settings={"people": {"spouse": ["pan-876K"]}})
    assert dict(listed.rows("Tax_Computation", "person", "total_income", fy="2025-26", regime="new")) == {
        "self": 19_25_000,
        "spouse": 41_200,
    }


def test_the_encrypted_ais_opens_with_its_password_and_keeps_no_identity(monkeypatch):
    with pytest.raises(Rejected, match="protected by a password"):
        read(encrypted(ais(SALARY)))
    monkeypatch.setenv("PFETL_PASSWORD_AIS", PAN + BORN)
    kept = everything(read(encrypted(ais(SALARY))))
    assert "2000000" in kept
    assert not any(secret in kept for secret in (PAN, "1985"))


def test_the_csv_of_sales_is_read():
    text = f"""Sale of securities
Security Name (Security Code),Date of Sale/Transfer,Quantity,Sales Consideration - Reported by Source,Status
SHARE({SHARE}),01/07/2025,10,"1,200",Active
SHARE({SHARE}),01/07/2025,10,"1,100",Inactive
"""
    assert Pipeline({"ais.csv": text}).rows("f_Stated_Income", "fy", "isin", "amount") == [
        ("2025-26", SHARE, 1200)
    ]


def test_tax_that_is_not_booked_as_final_is_not_credited():
    assert ("tds", "form_26as") not in counted(Pipeline({"26as.txt": form_26as(status="U")}))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (
            ais(element("TDS-192", EMPLOYER, ("31/03/2026", 100, "0", "Active"), total=900)),
            "summary of TDS-192",
        ),
        (ais(SALARY)[:-40], "cut"),
        (form_26as(total="90000.00"), "total in row 7"),
        (form_16(chargeable="1900000.00"), "18,27,600"),
    ],
    ids=["AIS", "a cut AIS", "26AS", "Form 16"],
)
def test_a_document_that_does_not_add_up_is_rejected(content, reason):
    with pytest.raises(Rejected, match=reason):
        read(content)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2025-26,self,salery,1", 'Did you mean "salary"?'),
        ("2025,self,salary,1", "Write it as 2025-26"),
        ("2025-26,meera,salary,1", "not listed under [people]"),
        ("2025-26,self,deduction_80c,-1", "without a minus"),
        ("2019-20,self,salary,1", "no rules of income tax for 2019-20"),
    ],
)
def test_a_wrong_line_of_the_income_file_is_named(line, message):
    assert message in Pipeline(income(line)).messages("f_Stated_Income")[0]


def test_a_disputed_rule_that_changes_the_figure_is_said_beside_it():
    found = year(Pipeline(income("2025-26,self,other_income,1100000", "2025-26,self,stcg_111a,200000")))
    assert found["tax"] == 41_600
    assert "disputed, rebate: If gains at special rates count" in found["notes"]
    assert "the tax is ₹93,600" in found["notes"]


def test_the_next_instalment_and_what_waiting_costs():
    files = income("2025-26,self,salary,2075000,208000")
    book = portfolio(
        "2025-04-07,SHARE,buy,1000,100 2025-07-01,SHARE,sell,1000,600", files=files, as_of="2025-08-01"
    )
    assert figures(book.rows("Tax_Advance_Instalments", "due_on", "to_pay", "interest", "is_next")[:2]) == [
        ("2025-06-15", 0, 0, False),
        ("2025-09-15", 46_800, 1404, True),
    ]
    assert book.rows("Tax_Year_Summary", "whole_tax", "whole_tax_on_gains") == [(3_12_000, 1_04_000)]


def test_foreign_tax_is_credited_up_to_the_average_rate():
    files = income("2025-26,self,other_income,1920000")
    book = portfolio("2025-06-02,ABROAD,dividend,1000,1,,,,80,250", files=files)
    assert (year(book)["tax"], year(book)["foreign_tax_credit"], year(book)["itr_form"]) == (
        2_08_000,
        8_320,
        "ITR-2",
    )
