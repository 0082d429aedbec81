import pytest

from pfetl_assets.errors import UsageError
from pfetl_assets.settings import Settings, load_settings


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "pfetl.toml").write_text(text, encoding)
        return load_settings(tmp_path / "pfetl.toml")

    return load


def test_no_file_and_an_empty_file_give_the_defaults(tmp_path, load):
    assert load_settings(tmp_path / "absent.toml") == load("") == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_encodings_of_windows_editors_are_read(load, encoding):
    assert load('[people]\n"आशा" = ["AB1234"]', encoding).person_of("AB1234") == "आशा"


def test_another_encoding_is_refused_with_a_remedy(load):
    with pytest.raises(UsageError, match="Save it again as UTF-8"):
        load("# café", "latin-1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("base_currency = INR", "not valid TOML"),
        ('base_curency = "INR"', 'unknown key `base_curency`. Did you mean "base_currency"?'),
        ('base_currency = "rupees"', "base_currency: String should match"),
        ("lock_timeout_seconds = -1", "lock_timeout_seconds: Input should be greater"),
        ("lock_timeout_seconds = inf", "lock_timeout_seconds: Input should be a finite"),
        ('[people]\nasha = "AB1"', "people.asha: Input should be a valid list"),
        ("[people]\nasha = []\n[accounts.A]\nowners = { ahsa = 1 }", '"ahsa" is not listed under [people]'),
        ("[people]\nasha = []\n[accounts.A]\nowners = { asha = 0.6, self = 0.6 }", "accounts.A"),
        ("[people]\nasha = []\n[accounts.A]\nowners = { asha = 1.5, self = -0.5 }", "accounts.A.owners"),
        ("[brokers.AB1]\nledger_account = true", "brokers.AB1.ledger_account"),
        ('[files."a.csv"]\ndate_order = "dym"', "not 'dym'"),
        ('[files."a.csv"]\nacount = "x"', "files.a.csv: unknown key `acount`"),
    ],
)
def test_a_fault_names_the_file_and_the_key(load, text, words):
    with pytest.raises(UsageError, match=r"^pfetl\.toml") as raised:
        load(text)
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        pytest.param("", {"self": 1}, id="nobody listed"),
        pytest.param('asha = ["B"]', {"self": 1}, id="unlisted"),
        pytest.param('asha = ["B"]\nravi = []', {"asha": 1}, id="unlisted, with no self"),
        pytest.param('asha = ["A"]\nravi = ["a"]', {"asha": 0.5, "ravi": 0.5}, id="listed twice"),
        pytest.param(
            'asha = ["A"]\nravi = []\n[accounts.A]\nowners = { asha = 0.25, ravi = 0.75 }',
            {"asha": 0.25, "ravi": 0.75},
            id="stated shares",
        ),
    ],
)
def test_who_owns_an_account(load, text, shares):
    assert load(f"[people]\n{text}").owners_of("A") == shares


def test_a_broker_account_has_a_ledger_account_or_says_it_has_none(load):
    brokers = load('[brokers]\nA.ledger_account = "Stocks"\nB.ledger_account = false').brokers
    assert (brokers["A"].ledger_account, brokers["B"].ledger_account) == ("Stocks", False)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("us/trades.csv", {"date_order": "mdy", "account": "US"}),
        ("old/trades.csv", {"date_order": "dmy", "account": "US"}),
        ("prices[1].csv", {"date_order": "dmy", "ticker": "VOO"}),
        ("orders.xlsx", {}),
    ],
)
def test_a_file_gets_every_entry_that_matches_it_and_the_later_wins(load, path, expected):
    settings = load("""[files]
        "*.csv".date_order = "dmy"
        "us/*".date_order = "mdy"
        "trades.csv".account = "US"
        "prices[1].csv".ticker = "VOO"
    """)
    assert settings.for_file(path).model_dump(exclude_none=True, exclude={"banks", "wordings"}) == expected
