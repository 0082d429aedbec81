"""Short, former and doubtful names, against the real ISIN database."""

import pytest

from pfetl_assets.finance.investments.instruments.isins import is_valid
from pfetl_assets.reference import shipped_table
from pfetl_assets.reference.company_names import isins_by_company, isins_by_symbol, similar_companies
from pfetl_assets.reference.scheme_names import isins_by_name


@pytest.mark.parametrize(
    ("name", "isin"),
    [
        ("ICICI Pru Multi Asset Dir-G", "INF109K015K4"),
        ("Nippon Ind Arbtg Dir-G", "INF204K01XZ7"),
        ("Axis Long Term Equity Growth Direct Plan", "INF846K01EW2"),
        ("Parag Parikh Long Term Equity Fund Direct Growth", "INF879O01027"),
        ("ICICI Prudential Value Discovery Direct Growth", "INF109K012K1"),
        ("Axis Long Term Equity", None),
        ("UTI Nifty 55 Index Direct Growth", None),
    ],
)
def test_a_fund_is_found_by_a_short_or_former_name(name, isin):
    assert isins_by_name([name]).get(name) == isin


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("Infosys", "INFY"),
        ("GM Breweries", "GMBREW"),
        ("Gujarat Narmada Valley Fert & Chem", "GNFC"),
        ("Zomato Ltd", "ETERNAL"),
        ("Tata", None),
        ("Bajaj Fin", None),
    ],
)
def test_a_company_is_found_only_if_one_has_the_name(name, symbol):
    assert isins_by_company([name], {}).get(name) == (symbol and isins_by_symbol()[symbol])


def test_a_doubtful_name_has_candidates():
    assert "INE103A01014" in dict(similar_companies("Mangalore Refinery & Petroleum"))


def test_every_shipped_symbol_leads_to_a_sound_isin():
    renamed = shipped_table("former_names").filter(kind="symbol")["former"]
    assert all(
        is_valid(isins_by_symbol()[symbol]) for symbol in (*renamed, *shipped_table("etf_symbols")["symbol"])
    )
