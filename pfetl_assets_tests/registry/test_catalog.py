import pytest

from pfetl_assets.errors import UsageError
from pfetl_assets.registry.producers import produce
from pfetl_assets_tests.registry.folder import (
    ORDERS,
    SOUND,
    TOTALS,
    TRADES,
    contract,
    load,
    producer,
    text_of,
)

WITH_META = {"meta/m_Counts.yaml": contract("m_Counts", 40, external_logic={"entrypoint": "os:getcwd"})}


def test_contracts_come_in_publication_order_and_take_their_layer_from_their_folder(tmp_path):
    registry = load(tmp_path, {"silver/z.yaml": SOUND[TRADES] | {"dataset": "z", "publication_order": 15}})
    assert [c.table for c in registry] == ["bronze.r_Orders", "silver.z", "silver.f_Trades", "gold.Totals"]


@pytest.mark.parametrize("name", ["gold.Totals", "gold/totals", "TOTALS"])
def test_a_table_is_found_however_a_user_spells_it(tmp_path, name):
    assert load(tmp_path).find(name).table == "gold.Totals"


def test_a_misspelt_table_gets_a_suggestion(tmp_path):
    with pytest.raises(UsageError, match=r'no table gold\.Totls\. Did you mean "gold\.Totals"'):
        load(tmp_path).find("gold.Totls")


def test_downstream_follows_inputs_and_always_reaches_meta(tmp_path):
    registry = load(tmp_path, WITH_META)
    assert registry.downstream(["bronze.r_Orders"]) == {contract.table for contract in registry}
    assert registry.downstream(["gold.Totals"]) == {"gold.Totals", "meta.m_Counts"}


def test_a_referenced_table_is_a_dependency(tmp_path):
    rule = {"references": {"field": "isin", "table": "bronze.r_Orders"}}
    registry = load(tmp_path, {TOTALS: {"quality": {"row_rules": [rule]}}})
    assert [c.dataset for c in registry.dependencies(registry["gold.Totals"])] == ["f_Trades", "r_Orders"]


def test_shared_fields_follow_the_contracts_own(tmp_path):
    registry = load(
        tmp_path, {TRADES: {"include": ["when"]}, "fields/when.yaml": "- {name: day, type: date}"}
    )
    assert [column.name for column in registry["silver.f_Trades"].columns] == ["isin", "amount", "day"]


def test_a_bare_on_is_the_key_and_not_true(tmp_path):
    registry = load(tmp_path, {TRADES: text_of(TRADES) + "transformations: [{deduplicate: {on: isin}}]"})
    assert registry["silver.f_Trades"].transformations[0].deduplicate.on == ("isin",)


def test_a_table_tolerates_no_rejects_unless_it_says_so(tmp_path):
    registry = load(tmp_path, {TOTALS: {"quarantine": {"max_ratio": 0.25}}})
    assert [contract.quarantine.max_ratio for contract in registry] == [0, 0, 0.25]


def test_a_producer_gets_only_what_it_asks_for(tmp_path):
    inputs = ["bronze.r_Orders", "silver.f_Trades"]
    registry = load(
        tmp_path, {TOTALS: {"inputs": inputs, "external_logic": producer("totals", args={"scale": 3})}}
    )
    read = {"silver.f_Trades": "rows"}.__getitem__
    given = produce(registry["gold.Totals"], read, {"settings": "unused", "as_of": "today"})
    assert given == {"trades": "rows", "as_of": "today", "scale": 3}


@pytest.mark.parametrize(
    "text",
    ["# A comment\n" + text_of(TRADES), text_of(TRADES) + "\n\nlayer: silver\nversion: 1.0.0"],
    ids=["a comment", "defaults spelt out"],
)
def test_the_fingerprint_ignores_how_a_contract_is_written(tmp_path, text):
    assert load(tmp_path / "a", {TRADES: text}).fingerprint == load(tmp_path / "b").fingerprint


@pytest.mark.parametrize(
    "changes",
    [
        {TRADES: {"model": {"fields": [{"name": "isin"}, {"name": "amount", "type": "price"}]}}},
        {TRADES: {"primary_key": "isin"}},
        {TRADES: {"quality": {"row_rules": [{"not_null": "isin"}]}}},
        {TRADES: {"quarantine": {"max_ratio": 0.1}}},
        {ORDERS: {"materialization": {"strategy": "append"}}},
        WITH_META,
    ],
    ids=["type", "key", "rule", "threshold", "mode", "new table"],
)
def test_the_fingerprint_moves_with_a_real_change(tmp_path, changes):
    assert load(tmp_path / "a", changes).fingerprint != load(tmp_path / "b").fingerprint


def test_the_fingerprint_moves_with_a_shared_field(tmp_path):
    def including(shared):
        return load(tmp_path, {TRADES: {"include": "when"}, "fields/when.yaml": shared}).fingerprint

    assert including("- {name: day}") != including("- {name: day, type: date}")
