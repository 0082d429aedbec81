"""The EPF passbook and the NPS statement, in invented files."""

import pytest

from pfetl_assets.sources.model import Rejected
from pfetl_assets_tests.investments.portfolios import figures
from pfetl_assets_tests.pipeline import Pipeline
from pfetl_assets_tests.sources.files import read
from pfetl_assets_tests.statements.test_pdfs import drawn

NPS = """NPS Transaction Statement for Tier I Account
PRAN,'110012345678

Investment Summary
Value of your Holdings(Investments)as on March 31 2025 (in Rs),No of Contributions
(A),(B)
Rs 66000.00,2

Investment Details- Scheme Wise Summary
Particulars,References,ACME PENSION FUND SCHEME E - TIER I
Scheme wise Value of your Holdings(Investments) (in Rs),E=U*N,66000.00
Total Units,U,1200.0000
NAV as on 31-Mar-2025,N,55.0000

Contribution/Redemption Details during the selected period
Date,Particulars,Uploaded By,Employee Contribution(Rs),Employer's Contribution(Rs),Total(Rs)
15-Jan-2025,For December 2024,Orchid LLP,0.00,10000.00,10000.00
18-Feb-2025,By Voluntary Contributions,eNPS - Online,50000.00,0.00,50000.00
"""
BANK = """Statement of Account No - 918010000001111 for the period (From : 01-01-2025  To : 31-03-2025)

Tran Date,CHQNO,PARTICULARS,DR,CR,BAL,SOL
14-01-2025,-,UPI/P2M/513400000001/TEA STALL,100.00, ,99900.00,101
17-02-2025,-,ENPS CONTRIBUTION NPS TRUST,50000.00, ,49900.00,101
"""


def passbook(closing="1,12,000 51,600 21,250"):
    lines = [
        "Member Passbook",
        "Member ID/Name PYBOM00123450000054321 / A MEMBER",
        "OB Int. Updated upto 31/03/2024 1,00,000 45,000 20,000",
        "Apr-2024 15-05-2024 CR Cont. For Due-Month 052024 33,333 15,000 4,000 2,750 1,250",
        "Int. Updated upto 31/03/2025 8,000 3,850 0",
        f"Closing Balance as on 31/03/2025 {closing}",
    ]
    return drawn([{20: line} for line in lines])


def test_a_passbook_gives_its_three_shares_and_the_pension_is_outside_net_worth():
    book = Pipeline({"passbook.pdf": passbook()})
    assert figures(book.rows("Wealth_Retirement", "part", "amount")) == [
        ("employee", 112000),
        ("employer", 51600),
        ("pension", 21250),
    ]
    assert book["Core_Monthly_Fact"]["net_worth_market"][-1] == 163600
    assert book["f_Income_Transactions"]["amount"].sum() == 6750 + 11850
    assert book["f_Tax_Events"]["taxable_amount"].sum() == 0


def test_a_passbook_that_does_not_add_up_is_rejected():
    with pytest.raises(Rejected, match="employee share"):
        read(passbook("1,13,000 51,600 21,250"))


def test_a_payment_that_the_bank_and_the_pension_both_show_counts_once():
    book = Pipeline({"nps.csv": NPS, "bank.csv": BANK})
    assert book["Core_Monthly_Fact"]["net_worth_market"][-1] == 49900 + 66000
    assert figures(book.rows("f_Transfer_Transactions", "to_account", "amount")) == [("NPS 5678", 50000)]
    assert figures(book.rows("Wealth_Retirement", "units", "nav")) == [(1200, 55)]
