"""Rules about where things live, which import-linter cannot express."""

import re

import polars as pl

from pfetl_assets.gate.engines.polars_casts import schema_of
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets.registry.producers import produce
from pfetl_assets.shipped import PACKAGE
from pfetl_assets.sources.cas import REGISTRARS
from pfetl_assets.sources.platforms import PLATFORMS
from pfetl_assets_tests.pipeline import Pipeline

BANKS = ("HDFC", "ICICI", "Kotak", "Axis Bank", "IDFC", "IndusInd")  # "SBI's TT rate" is a term of tax law
MAY_NAME_INSTITUTIONS = ("sources/", "demo/")
# Their rules judge rows that no other table has.
ONLY_CHECKED = {"w_Statement_Totals", "w_Unapplied_Actions"}
# Text is typed there, and what cannot be is quarantined under the table's name. One reader is enough.
TYPING_GATES = {"w_Announced_Actions"}


def modules(*, outside):
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("*.py")}
    return {name: path.read_text("utf-8") for name, path in paths.items() if not name.startswith(outside)}


def test_only_sources_name_a_bank_or_broker():
    names = "|".join((*BANKS, *REGISTRARS, *(re.escape(platform.name) for platform in PLATFORMS)))
    pattern = re.compile(rf"(?i)(?<![a-z])(?:{names})(?![a-z])")
    named = {name: pattern.findall(text) for name, text in modules(outside=MAY_NAME_INSTITUTIONS).items()}
    assert {name: found for name, found in named.items() if found} == {}


def test_each_platform_names_the_tables_that_its_adapters_read():
    """One that it left out would be skipped whenever it alone had rows."""
    empty = Pipeline({})

    class Noting(dict):
        def __missing__(self, name):
            return self.setdefault(name, empty[name])

    for platform in PLATFORMS:
        bronze = Noting()
        for role in ("orders", "derivatives", "cash", "holdings", "retirement", "other_sales"):
            for adapt in getattr(platform, role):
                adapt(bronze)
        for adapt in platform.gains:
            adapt(bronze, empty["w_Instrument_References"])
        assert bronze.keys() - {"r_Statements"} == set(platform.tables), platform.name


def test_a_working_table_has_two_readers_or_is_a_gate():
    registry, code = shipped_registry(), modules(outside=("finance/", "sources/")).values()
    working = [c for c in registry if c.dataset.startswith("w_")]

    def readers(table):
        return sum(table in contract.inputs for contract in registry) + sum(table in text for text in code)

    assert {c.dataset for c in working if readers(c.table) < 2} == ONLY_CHECKED | TYPING_GATES
    assert all(registry.find(name).quality.row_rules for name in ONLY_CHECKED)


def test_a_typing_gate_is_given_text_for_a_typed_column():
    empty = Pipeline({})

    def typed_by(name):
        contract = empty.registry.find(name)
        given = produce(contract, empty.__getitem__, {"settings": empty.settings, "as_of": empty.as_of})
        texts = {column for column, dtype in given.collect_schema().items() if dtype == pl.String}
        return {column for column, dtype in schema_of(contract).items() if dtype != pl.String} & texts

    assert [name for name in TYPING_GATES if not typed_by(name)] == []
    assert not typed_by("w_Coverage")
