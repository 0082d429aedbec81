import dagster as dg
import pytest

from pfetl_assets.orchestration.location import PUBLISH, build_definitions
from pfetl_assets_tests import homes
from pfetl_assets_tests.own.shop import Shop, fields


@pytest.mark.slow
def test_own_tables_join_the_real_graph_and_a_fault_stops_every_run(published):
    shop = Shop(published.path)
    shop.declare("bronze.r_loans", source={"path": "loans.csv"})
    rules = {"row_rules": [{"range": {"field": "grams", "max": 5}, "severity": "warn"}]}
    shop.declare("silver.loans", inputs=["bronze.r_loans"], model=fields(grams="int"), quality=rules)
    homes.put(published, {"loans.csv": "grams\n7\n"})
    assert 'loans.csv row 2: grams "7" is not at most 5' in homes.pfetl(published, "run").stderr
    assert "loans.csv, row 2" in homes.pfetl(published, "explain", "loans", "grams=7").stdout
    graph = build_definitions(published).resolve_asset_graph()
    node = graph.get(dg.AssetKey(["silver", "loans"]))
    assert node.parent_keys == {dg.AssetKey(["bronze", "r_loans"])}
    assert {check.name for check in node.check_keys} == {"contract", "grams_range"}

    shop.declare("silver.loans", imputs=["bronze.r_loans"])
    assert (
        "contracts/silver/loans.yaml: unknown key `imputs`" in homes.pfetl(published, "run", status=2).stderr
    )
    job = build_definitions(published).resolve_job_def(PUBLISH)
    result = job.execute_in_process(
        raise_on_error=False, asset_selection=[dg.AssetKey(["meta", "m_publication"])]
    )
    assert "imputs" in result.get_step_failure_events()[0].step_failure_data.user_failure_data.description
    assert shop.rows("silver.loans") == [(7,)]
