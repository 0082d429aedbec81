"""A mistyped ISIN is named and corrected, never registered, and no other fault hides it."""

import pytest

from pfetl_assets.finance.investments.instruments.isins import is_valid
from pfetl_assets.registry.catalog import Registry
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets_tests.homes import make_home, pfetl, pfetl_json, publish, put
from pfetl_assets_tests.instruments.files import FUND, SHARE, trades
from pfetl_assets_tests.pipeline import Pipeline

MASTER = "silver.d_Investment_Master"
INFOSYS, TYPO = "INE009A01021", "INE009A0102X"
BOUGHT = f"2025-06-02,{INFOSYS},buy,10,1500"


def findings(files):
    return Pipeline(files).gated(MASTER).verdict.findings


@pytest.mark.parametrize(
    "typo",
    [
        pytest.param(TYPO, id="the last character changed"),
        pytest.param("INE009A0102", id="the last character dropped"),
        pytest.param("INE009A01022", id="a wrong check digit"),
        pytest.param("INEO09A01021", id="O for 0"),
        pytest.param("INEOO9AO1O21", id="O for every 0"),
        pytest.param("1NE009A01021", id="1 for I"),
        pytest.param("INE009A01012", id="characters swapped"),
        pytest.param("INE0009A01021", id="a character doubled"),
        pytest.param("INFY", id="its symbol"),
    ],
)
@pytest.mark.parametrize("is_registered", [False, True])
def test_a_typo_blocks_and_the_held_isin_is_suggested(typo, is_registered):
    files = {"trades.csv": trades(BOUGHT, f"2025-06-03,{typo},sell,4,1600")}
    files |= {"i.csv": f"isin,name,tax_type\n{typo},Infosys,listed_equity\n"} if is_registered else {}
    (finding,) = findings(files)
    assert (finding.rule, finding.severity) == ("isin_is_valid", "block")
    assert sorted(offence.places[0].row for offence in finding.examples) == ([2, 3] if is_registered else [3])
    for offence in finding.examples:
        assert offence.message.startswith(f'isin "{typo}" is not a valid ISIN')
        assert f"Did you mean {INFOSYS} (INFOSYS" in offence.message
        assert "instruments file" not in offence.message


def test_a_letter_o_that_the_check_digit_misses_is_found_by_its_twin():
    typo = "INE0O9A01021"
    assert is_valid(typo)
    (finding,) = findings({"trades.csv": trades(BOUGHT, f"2025-06-03,{typo},sell,4,1600")})
    assert finding.rule == "isin_is_valid"
    assert f"Did you mean {INFOSYS}" in finding.examples[0].message


@pytest.mark.parametrize("typo", [TYPO, "INE009A0102", "INE009A01022", "US037833100"])
def test_a_typo_with_nothing_near_it_blocks_too(typo):
    (finding,) = findings({"trades.csv": trades(f"2025-06-03,{typo},buy,4,1600")})
    assert finding.rule == "isin_is_valid"
    assert "Did you mean" not in finding.examples[0].message


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (f"date,isin,price\n2025-06-03,{TYPO},1600\n", "isin"),
        (f"date,isin,kind,new,old\n2025-06-03,{TYPO},bonus,1,1\n", "isin"),
        (f"date,isin,kind,new,old,to_isin\n2025-06-03,{INFOSYS},split,2,1,{TYPO}\n", "to_isin"),
        (f"isin,name,tax_type\n{TYPO},Infosys,no such type\n", "isin"),
    ],
)
def test_a_typo_is_found_in_every_hand_kept_file(text, column):
    (finding,) = findings({"trades.csv": trades(BOUGHT), "other.csv": text})
    (offence,) = finding.examples
    assert offence.message.startswith(f'{column} "{TYPO}" is not a valid ISIN')


def test_a_label_for_something_with_no_isin_only_warns():
    files = {"trades.csv": trades(BOUGHT, "2025-06-02,GOLD COINS 24K,buy,1,9000")}
    built = Pipeline(files | {"i.csv": "isin,name,tax_type\nGOLD COINS 24K,Coins,other_fund\n"})
    (finding,) = built.gated(MASTER).verdict.findings
    assert (finding.rule, finding.severity, built["w_Trades"].height) == ("isin_is_not_a_label", "warn", 2)


@pytest.fixture(scope="module")
def registry():
    """The master, the tables that it is made from, and the one that a commit needs."""
    shipped, tables = shipped_registry(), {MASTER, "meta.m_Publication", "bronze.r_Statements"}
    for contract in reversed(list(shipped)):
        if contract.table in tables:
            tables |= {source.table for source in shipped.read_by(contract)}
    return Registry([contract for contract in shipped if contract.table in tables])


def red(outcome):
    return {finding.rule for finding in outcome.verdicts[MASTER].findings}


TWO_MAPPINGS = (
    "ISIN,Sector,Industry,Benchmark_ID,Yahoo_Ticker,Tax_Instrument_Type,Tax_Instrument_Subtype,Country,Geo\n"
    f"{SHARE},Food,,,,equity,listed,,\n{SHARE},Steel,,,,equity,listed,,\n"
)


@pytest.mark.parametrize(
    ("day", "quantity", "more", "first"),
    [
        pytest.param("2025-06-02", "ten", {}, "w_Orders", id="the rows have no quantity"),
        pytest.param("31/31/2025", "1", {}, "w_Orders", id="the rows have no date"),
        pytest.param("2025-06-02", "1", {"b.csv": TWO_MAPPINGS}, "w_Instrument_Mapping", id="a table blocks"),
    ],
)
def test_the_masters_checks_fail_whatever_failed_before(tmp_path, registry, day, quantity, more, first):
    rows = [
        f"{day},{isin},buy,{quantity},100,{name}" for isin, name in ((TYPO, ""), (FUND, ""), ("", "Zzyzx"))
    ]
    home = make_home(tmp_path, {"trades.csv": trades(f"{BOUGHT},", *rows, more=",name")} | more)
    outcome = publish(home, registry)
    assert {failure.stage for failure in outcome.failures} == {f"silver.{first}", MASTER}
    assert red(outcome) == {"isin_is_valid", "tax_type_not_null", "isin_not_null"}
    assert f'trades.csv row 3: isin "{TYPO}"' in "\n".join(failure.message for failure in outcome.failures)


def test_an_emptied_isin_cell_fails_isin_not_null_until_its_row_is_accepted(tmp_path, registry):
    home = make_home(tmp_path, {"trades.csv": trades(BOUGHT)})
    assert not publish(home, registry).failures
    put(home, {"trades.csv": trades(BOUGHT, "2025-06-02,,buy,1,100")})
    assert red(publish(home, registry)) == {"isin_not_null"}

    (row,) = pfetl_json(home, "quarantine")
    pfetl(home, "accept", row["id"], "--reason", "Never placed")
    outcome = publish(home, registry)
    assert (outcome.failures, red(outcome)) == ([], set())
