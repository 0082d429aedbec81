"""A run goes on from the last one's work, and still gives what a rebuild gives."""

import random

import pytest

from pfetl_assets.datasets import claims, tables
from pfetl_assets_tests import homes
from pfetl_assets_tests.own.shop import fields

SCD2 = {"strategy": "scd2", "scd2": {"timestamp_field": "at"}}
TYPES = fields(id="int", at="date", size="int")


def declare_each_strategy(shop):
    source = {"path": "*.csv"}
    shop.declare("bronze.whole", source=source)
    shop.declare("bronze.added", source=source | {"load_mode": "incremental"})
    shop.declare("bronze.marked", source=source | {"load_mode": "incremental", "watermark_field": "at"})
    made = {"inputs": ["bronze.whole"], "model": TYPES}
    shop.declare("silver.appended", **made, materialization={"strategy": "append"})
    shop.declare("silver.merged", **made, primary_key=["id"], materialization={"strategy": "merge"})
    shop.declare("silver.versions", **made, primary_key=["id"], materialization=SCD2)
    query = [{"sql": "SELECT size, count(*) AS ids FROM merged GROUP BY size"}]
    merging = {"primary_key": ["size"], "materialization": {"strategy": "merge"}}
    shop.declare(
        "gold.sizes",
        inputs=["silver.merged"],
        transformations=query,
        model=fields(size="int", ids="int"),
        **merging,
    )


def delivery(*rows):
    return "id,at,size\n" + "".join(f"{id_},2025-01-{day:02d},{size}\n" for id_, day, size in rows)


@pytest.mark.parametrize("seed", range(2))
def test_any_deliveries_give_what_a_rebuild_gives(shop, seed):
    declare_each_strategy(shop)
    rng, last = random.Random(seed), {}
    for day in range(5, 13):
        name = rng.choice(["a.csv", "a.csv", "b.csv"])
        kept = last.get(name, [])[: rng.randint(0, 2)]
        last[name] = kept + [
            (rng.randint(1, 3), day + rng.randint(-4, 4), rng.randint(1, 2)) for _ in range(2)
        ]
        shop.run({name: delivery(*last[name])})
    counts = homes.query(shop.home, "FROM meta.m_Table_Row_Counts")
    shop.assert_repeats_and_rebuilds()
    assert homes.query(shop.home, "FROM meta.m_Table_Row_Counts") == counts


def test_a_late_delivery_costs_no_more_than_an_early_one(shop, monkeypatch):
    declare_each_strategy(shop)
    calls, costs = [], []
    for module, name in ((claims, "own_table"), (tables, "gate")):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, work=work: calls.append(work) or work(*given))
    for day in range(1, 7):
        calls.clear()
        shop.run({"a.csv": delivery((day, day, 1), (day + 50, day, 2))})
        costs.append(len(calls))
    assert costs[2] == costs[-1]
    assert (
        len(shop.rows("silver.merged"))
        == len(shop.rows("bronze.marked"))
        == len(shop.rows("bronze.added"))
        == 12
    )

    for path in shop.home.cache.iterdir():
        path.write_bytes(path.read_bytes()[:-9])
    shop.assert_repeats_and_rebuilds()
