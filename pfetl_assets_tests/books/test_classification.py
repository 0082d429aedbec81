import pytest

from pfetl_assets.finance.books.categories import classify as classify_category
from pfetl_assets.finance.books.kinds import ledger_traits
from pfetl_assets.settings import Settings


@pytest.mark.parametrize(
    ("group_type", "group", "account", "wanted"),
    [
        ("bank", "Accounts", "Equitas Bank", "cash"),
        ("bank", "Accounts", "House expenses", "cash"),
        ("bank", "Accounts", "Zerodha", "investment"),
        ("card", "Card", "Gold", "card"),
        ("loan", "Loan", "Car", "loan"),
        ("savings", "Savings", "Fixed Deposit", "cash"),
        ("investments", "Investments", "PPF", "illiquid"),
        ("investments", "Investments", "Gold", "illiquid"),
        ("investments", "Investments", "Gold ETF", "investment"),
        ("investments", "Investments", "Long term", "investment"),
        ("other", "My banks", "Joint", "cash"),
        ("other", "Others", "Lent to a friend", "illiquid"),
    ],
)
def test_account_roles(group_type, group, account, wanted):
    assert ledger_traits(group_type, account, group, Settings())["role"].value == wanted


@pytest.mark.parametrize(
    ("kind", "path", "traits", "tax_head"),
    [
        ("income", "💰 Salary/Bonus", {"is_active"}, "salary"),
        ("income", "Salary/Employer EPF", {"is_active", "is_non_cash"}, "exempt"),
        ("income", "Interest/TDS on interest", {"is_interest"}, "tax_credit"),
        ("income", "Interest/Salary account", {"is_interest"}, "other_sources"),
        ("income", "Investments/US dividends", {"is_dividend"}, "other_sources"),
        ("income", "Investments/Long-term gains", set(), "capital_gains"),
        ("income", "Other/From parents", set(), "other_sources"),
        ("expense", "Food/Groceries", {"is_core"}, None),
        ("expense", "Food/Eating out", set(), None),
        ("expense", "Transport/Car depreciation", {"is_non_cash"}, None),
    ],
)
def test_category_traits(kind, path, traits, tax_head):
    found = {
        name: value for name, (value, _) in classify_category(kind, *path.split("/"), Settings()).items()
    }
    assert ({name for name, value in found.items() if value is True}, found.get("tax_head")) == (
        traits,
        tax_head,
    )
