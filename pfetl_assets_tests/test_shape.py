"""Rules about where things live, which import-linter cannot express."""

import re

from pfetl_assets.shipped import PACKAGE
from pfetl_assets.sources.brokers import BROKERS
from pfetl_assets.sources.cas import REGISTRARS

BANKS = ("HDFC", "ICICI", "Kotak", "Axis Bank", "IDFC", "IndusInd")  # "SBI's TT rate" is a term of tax law
MAY_NAME_INSTITUTIONS = ("sources/", "demo/", "finance/household/", "finance/banks/")


def modules(*, outside):
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    return {name: path.read_text("utf-8") for name, path in paths.items() if not name.startswith(outside)}


def test_only_sources_name_a_bank_or_broker():
    names = "|".join((*BANKS, *REGISTRARS, *(broker.name for broker in BROKERS)))
    pattern = re.compile(rf"(?i)(?<![a-z])(?:{names})(?![a-z])")
    named = {name: pattern.findall(text) for name, text in modules(outside=MAY_NAME_INSTITUTIONS).items()}
    assert {name: found for name, found in named.items() if found} == {}
