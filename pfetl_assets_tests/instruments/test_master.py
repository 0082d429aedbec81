import pytest

from pfetl_assets.demo.layouts import groww
from pfetl_assets.finance.investments.instruments.tax_types import Clues, inferred, tax_type
from pfetl_assets_tests.instruments.files import (
    FUND,
    SCHEME,
    SHARE,
    US_SHARE,
    extended_us_order,
    sip,
    trades,
    us_orders,
)
from pfetl_assets_tests.pipeline import Pipeline

MASTER = "d_Investment_Master"
REAL_SCHEME = "Parag Parikh Flexi Cap Fund Direct Growth"
MAPPING = (
    "ISIN,Sector,Industry,Benchmark_ID,Yahoo_Ticker,Tax_Instrument_Type,Tax_Instrument_Subtype,Country,Geo\n"
)


def bought(isin):
    return {"trades.csv": trades(f"2025-06-02,{isin},buy,1,10")}


def rules_broken(pipeline):
    return [finding.rule for finding in pipeline.gated(f"silver.{MASTER}").verdict.findings]


@pytest.mark.parametrize(
    ("name", "category", "expected"),
    [
        ("Acme Flexi Cap Fund", "", "equity_fund"),
        ("Acme Innovation Fund", "Equity Scheme - Sectoral/ Thematic", "equity_fund"),
        ("Acme Arbitrage Fund", "", "equity_fund"),
        ("Acme Nifty 50 ETF FoF", "", "equity_fund"),
        ("Acme Nifty SDL Apr 2028 Index Fund", "Other Scheme - Index Funds", "debt_fund"),
        ("Acme Nifty 2028 Index Fund", "Other Scheme - Index Funds / Debt Target Maturity", "debt_fund"),
        ("Acme Regular Savings Fund", "Hybrid Scheme - Conservative Hybrid Fund", "debt_fund"),
        ("Acme Balanced Hybrid Fund", "", "hybrid_fund"),
        ("Acme Gold ETF Fund of Fund", "", "other_fund"),
        ("Acme US Bluechip Equity Fund", "Equity Scheme - Sectoral/ Thematic", "other_fund"),
        ("NIP IND ETF NIFTY BEES", "", "equity_fund"),
        ("NIP IND ETF BANK BEES", "", "equity_fund"),
        ("Goldman Sachs Nifty ETF", "", "equity_fund"),
        ("NIP IND ETF GOLD BEES", "", "listed_other_fund"),
        ("MOTILAL OS NASDAQ100 ETF", "", "listed_other_fund"),
        ("Acme Nifty 1D Rate Liquid ETF", "", "listed_debt_fund"),
        ("Acme Multi Asset Allocation Fund", "Equity", None),
        ("Acme Balanced Advantage Fund", "", "equity_fund"),
        ("Parag Parikh Dynamic Asset Allocation Fund", "", "hybrid_fund"),
        ("ICICI Prudential Multi-Asset Fund", "", "equity_fund"),
        ("SBI Multi Asset Allocation Fund", "", "hybrid_fund"),
        ("Acme Income Plus Arbitrage Active FoF", "", "other_fund"),
        ("Acme Conservative Hybrid Active FoF", "", None),
        ("Acme Bharat 22 FOF", "", "equity_fund"),
        ("Acme Nifty 100 ESG Sector Leaders ETF", "", "equity_fund"),
        ("Acme Nifty 8-13 yr G-Sec Index Fund", "", "debt_fund"),
        ("Acme Retirement Fund Pure Equity Plan", "", "equity_fund"),
        ("Acme Retirement Fund Conservative Plan", "", None),
        ("Acme Flexicap Passive FoF", "Equity Flexi Cap", None),
        ("Acme Global Fund", "Equity Scheme - Sectoral/ Thematic", None),
        ("Acme US Treasury Bond FoF", "", None),
        ("", "", None),
    ],
)
def test_a_funds_tax_type(name, category, expected):
    assert inferred(Clues(FUND, name, category)) == expected


@pytest.mark.parametrize(
    ("isin", "expected"),
    [
        pytest.param(SHARE, "listed_equity", id="an unknown share"),
        pytest.param("INE009A01021", "listed_equity", id="Infosys"),
        pytest.param("INE121001015", None, id="a private company"),
        pytest.param("INE041025011", "reit", id="Embassy REIT"),
        pytest.param("IN0020230069", "gold_bond", id="a gold bond"),
        pytest.param("IN1020240587", "listed_bond", id="a state loan"),
        pytest.param("INEZ00107017", None, id="a debenture that may be unlisted"),
        pytest.param("INF789F01XA0", "equity_fund", id="UTI Nifty 50 Index Fund"),
        pytest.param(FUND, None, id="an unknown fund"),
        pytest.param(US_SHARE, "foreign_equity", id="a US share"),
        pytest.param("MY GOLD COINS", None, id="no ISIN at all"),
    ],
)
def test_the_tax_type_of_a_bare_isin(isin, expected):
    pipeline = Pipeline(bought(isin))
    assert pipeline[MASTER]["tax_type"].to_list() == ([expected] if expected else [])
    assert ("tax_type_not_null" in rules_broken(pipeline)) is (expected is None)


@pytest.mark.parametrize(
    ("clues", "stated", "pair", "expected"),
    [
        (Clues(FUND, "Gilt Fund"), "other_fund", ("debt", "mf"), ("other_fund", "instruments_file")),
        (Clues(FUND), None, ("equity", "listed"), ("equity_fund", "benchmark_mapping")),
        (Clues(FUND, "Nasdaq ETF"), None, ("equity", "listed"), ("listed_other_fund", "benchmark_mapping")),
        (Clues(FUND, on_exchange=True), None, ("debt", "mf"), ("listed_debt_fund", "benchmark_mapping")),
        (Clues(SHARE), None, ("equity", "unlisted"), (None, None)),
        (Clues("INEZ00107017", on_exchange=True), None, (None, None), ("listed_bond", "isin")),
        (Clues(FUND, "Acme", "Debt Liquid"), None, (None, None), ("debt_fund", "category")),
    ],
)
def test_the_users_word_comes_first(clues, stated, pair, expected):
    assert tax_type(clues, stated, pair) == expected


@pytest.mark.parametrize(
    ("lists", "isin"),
    [
        ({}, "INF879O01027"),
        ({"m.csv": f"INSTRUMENT_NAME,ISIN\n{REAL_SCHEME},{FUND}\n"}, FUND),
        (
            {
                "m.csv": f"INSTRUMENT_NAME,ISIN\n{REAL_SCHEME},{FUND}\n",
                "i.csv": f"isin,name\nINFZ00001003,{REAL_SCHEME.upper()}\n",
            },
            "INFZ00001003",
        ),
    ],
)
def test_a_fund_name_gives_an_isin(lists, isin):
    pipeline = Pipeline({"orders": groww.fund_orders([sip(scheme=REAL_SCHEME)]), **lists})
    assert pipeline.rows("w_Trades", "isin") == [(isin,)]


@pytest.mark.parametrize(
    ("scheme", "lists", "advice"),
    [
        pytest.param(REAL_SCHEME.replace("Parikh", "Parik"), {}, "INF879O01027", id="a near miss"),
        pytest.param("Parag Parikh Flexi Cap Fund", {}, "similar names", id="no plan is named"),
        pytest.param("Zzyzx, Special", {}, '<ISIN>,"Zzyzx, Special",<tax_type>', id="a comma"),
        pytest.param(
            REAL_SCHEME,
            {"m.csv": f"INSTRUMENT_NAME,ISIN\n{REAL_SCHEME},{FUND}\n{REAL_SCHEME},INFZ00001003\n"},
            "more than one ISIN",
            id="two ISINs",
        ),
    ],
)
def test_a_doubtful_name_trips_only_the_isin_gate(scheme, lists, advice):
    pipeline = Pipeline({"orders": groww.fund_orders([sip(scheme=scheme)]), **lists})
    (finding,) = pipeline.gated(f"silver.{MASTER}").verdict.findings
    assert (finding.rule, finding.severity) == ("isin_not_null", "block")
    assert advice in finding.examples[0].message
    assert finding.examples[0].places[0].row == 15


@pytest.mark.parametrize("files", [{"orders": groww.fund_orders([sip(scheme='Odd, "Fund"')])}, bought(FUND)])
def test_the_line_in_the_message_mends_the_run(files):
    (message,) = Pipeline(files).messages(MASTER)
    pasted = "\n".join(message.splitlines()[1:3]).replace("<ISIN>", FUND).replace("<tax_type>", "debt_fund")
    assert Pipeline({**files, "i.csv": pasted}).rows(MASTER, "isin", "tax_type") == [(FUND, "debt_fund")]


@pytest.mark.parametrize(
    ("lists", "isin"),
    [
        ({}, "US:HLCYQ"),
        ({"i.csv": f"isin,name,ticker\n{US_SHARE},Halcyon,hlcyq\n"}, US_SHARE),
        ({"i.csv": f"isin,name,ticker\n{SHARE},An Indian namesake,HLCYQ\n"}, "US:HLCYQ"),
        ({"b.csv": f"{MAPPING}{US_SHARE},,,,HLCYQ,equity,foreign,,\n"}, US_SHARE),
        ({"other.csv": extended_us_order("R9")}, US_SHARE),
    ],
)
def test_a_us_ticker_gives_an_isin(lists, isin):
    pipeline = Pipeline({"orders": us_orders(), **lists})
    assert set(pipeline["w_Instrument_References"]["isin"]) == {isin}
    assert rules_broken(pipeline) == (["isin_is_known"] if isin.startswith("US:") else [])


def test_lines_for_one_isin_merge_unless_they_contradict():
    lines = f"isin,name,tax_type,sector\n{FUND},{SCHEME},,Broad\n{FUND},Old ELSS name,equity_fund,\n"
    assert Pipeline({"i.csv": lines}).rows(MASTER, "name", "tax_type", "sector") == [
        (SCHEME, "equity_fund", "Broad")
    ]
    assert Pipeline({"i.csv": f"{lines}{FUND},Again,debt_fund,\n"}).rejects("w_Instrument_Lines")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Acme ELSS Tax Saver", ("equity", "fund", "Domestic", "^NSEI", False, True)),
        ("Acme Nasdaq 100 ETF", ("equity", "etf", "Foreign", "^GSPC", True, False)),
        ("Acme Gold ETF", ("gold", "etf", "Domestic", "GOLDBEES.NS", True, False)),
        ("Acme Liquid Fund", ("debt", "fund", "Domestic", "LTGILTBEES.NS", False, False)),
    ],
)
def test_default_labels(name, expected):
    columns = ("asset_class", "instrument_type", "geo", "benchmark", "is_listed", "is_elss")
    assert Pipeline({"i.csv": f"isin,name\n{FUND},{name}\n"}).rows(MASTER, *columns) == [expected]


@pytest.mark.parametrize(
    ("named", "listed", "key"),
    [("^NSEBANK", False, "^NSEBANK"), ("NIFTY50", False, "^NSEI"), ("^NSEI", True, "N50"), ("", True, "N50")],
)
def test_a_benchmark_is_named_by_id_name_or_ticker(named, listed, key):
    files = {"i.csv": f"isin,name,benchmark\n{SHARE},Acme,{named}\n"}
    if listed:
        files["b.csv"] = "ID,Benchmark_Name,yF_Ticker,Currency\nN50,The Nifty,^NSEI,INR_INR\n"
    pipeline = Pipeline(files)
    assert pipeline.rows(MASTER, "benchmark") == [(key,)]
    assert pipeline.rows("d_Investment_Benchmark_Master", "currency", benchmark=key) == [("INR",)]
