"""The shipped asset graph."""

import runpy

import dagster as dg
import pytest

from pfetl_assets.orchestration.instance import open_instance
from pfetl_assets.orchestration.location import build_definitions
from pfetl_assets.orchestration.outputs import EXPORTS, REPORT
from pfetl_assets.orchestration.specs import asset_key
from pfetl_assets.registry.loading import shipped_registry
from pfetl_assets_tests.homes import contents, put
from pfetl_assets_tests.publication.runs import DagsterRun
from pfetl_assets_tests.tiny import SHARE, TINY

MASTER = "silver/d_investment_master"


def test_the_code_location_loads_every_contract_as_a_described_asset(tmp_path, monkeypatch):
    monkeypatch.setenv("PFETL_HOME", str(tmp_path))
    found = runpy.run_module("pfetl_assets.definitions").values()
    (definitions,) = (value for value in found if isinstance(value, dg.Definitions))
    dg.Definitions.validate_loadable(definitions)
    graph, registry = definitions.resolve_asset_graph(), shipped_registry()

    assert definitions.resolve_job_def("publish").asset_layer.selected_asset_keys == {
        *map(asset_key, registry),
        REPORT,
        EXPORTS,
    }
    assert set(map(asset_key, registry.layer("gold"))) <= graph.get(REPORT).parent_keys
    for contract in registry:
        node = graph.get(dg.AssetKey(contract.table.lower().split(".")))
        assert node.group_name == contract.layer
        assert contract.description, contract.table
        assert contract.description in node.description
        assert contract.grain in node.description
        assert {asset_key(registry[table]) for table in contract.inputs} <= node.parent_keys
        columns = node.metadata["dagster/column_schema"].columns
        assert [column.name for column in columns] == [column.name for column in contract.columns]
        assert node.check_keys or contract.layer in ("bronze", "meta")
    for name in ("isin_not_null", "tax_type_not_null"):
        assert graph.get_check_spec(dg.AssetCheckKey(dg.AssetKey(MASTER.split("/")), name)).blocking


def test_the_homes_instance_has_each_published_table_with_its_row_count(published):
    tables, registry = contents(published), shipped_registry()
    with open_instance(published) as instance:
        events = instance.get_latest_materialization_events([asset_key(contract) for contract in registry])
    for contract in registry:
        shown = events[asset_key(contract)].asset_materialization.metadata
        assert (shown["dagster/row_count"].value, shown["fingerprint"].value) == tables[contract.table]


def test_an_unknown_isin_makes_its_check_the_only_red_one(published):
    before = contents(published)
    put(
        published, {"trades.csv": "date,isin,side,quantity,price,name\n2025-06-02,,buy,3,100,Mystery Mills\n"}
    )
    run = DagsterRun(published, shipped_registry())

    assert not run.success
    assert run.red == {(MASTER, "isin_not_null")}
    assert ("gold/core_monthly_fact", "contract") in run.checks  # or the UI would show it as failed
    check = run.checks[MASTER, "isin_not_null"]
    assert check.severity == dg.AssetCheckSeverity.ERROR
    (offence,) = check.metadata["offending_rows"].records
    assert offence.data["where"] == "trades.csv row 2"
    assert "Mystery Mills" in offence.data["problem"]
    assert "\n\n    isin,name,tax_type\n    \u2039ISIN\u203a,Mystery Mills," in check.metadata["remedy"].value
    assert "isin,name,tax_type" in run.failure
    assert run.materialized == {}
    assert contents(published) == before


@pytest.mark.parametrize(
    ("settings", "config", "named"),
    [("", {"as_of": "last week"}, "YYYY-MM-DD"), ("colour = 1", {}, "colour")],
)
def test_a_run_that_cannot_start_says_why(tiny_home, settings, config, named):
    tiny_home.settings_file.write_text(settings)
    run = DagsterRun(tiny_home, **config)
    assert named in run.failure
    assert (run.materialized, run.red) == ({}, set())
    assert "its last publication" in run.checks["gold/units", "contract"].description


def test_an_asset_downstream_receives_the_published_table(tiny_home):
    @dg.asset(ins={"units": dg.AssetIn(["gold", "units"])})
    def mine(units):
        return units.rows()

    definitions = build_definitions(tiny_home, TINY)
    result = dg.materialize(
        [*definitions.assets, mine],
        selection=[mine],
        resources={**definitions.resources, "io_manager": dg.mem_io_manager},
    )
    assert result.output_for_node("mine") == [(SHARE, 10)]
