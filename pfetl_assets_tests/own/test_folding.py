"""Folding only the rows that a delivery concerns gives the rows, in the order, that folding everything gives."""

import random
from datetime import date

import polars as pl
import pytest

from pfetl_assets.datasets.folding import extend, fold_into
from pfetl_assets.gate.engines.polars_rows import PolarsRows
from pfetl_assets.gate.strategies import fold_editions
from pfetl_assets.registry.contract import Contract
from pfetl_assets_tests.own.test_checkpoints import SCD2, TYPES

KEYED = {"primary_key": ["id"]}


def edition(rng, *, has_notes):
    ids = rng.sample(range(8), rng.randint(0, 3))
    rows = [(id_, date(2025, 1, rng.randint(1, 3)), rng.choice([1, None])) for id_ in ids]
    frame = pl.DataFrame(rows, {"id": pl.Int32, "at": pl.Date, "size": pl.Int32}, orient="row")
    return frame.with_columns(note=pl.lit("x")) if has_notes else frame


@pytest.mark.parametrize(
    "keys",
    [
        {"materialization": {"strategy": "append"}},
        {"materialization": {"strategy": "append"}} | KEYED,
        {"materialization": {"strategy": "merge"}} | KEYED,
        {"materialization": SCD2} | KEYED,
    ],
)
def test_the_table_is_that_of_all_its_editions(keys):
    contract = Contract.model_validate({"dataset": "t", "layer": "silver", "model": TYPES} | keys)
    rng = random.Random(1)
    editions = [edition(rng, has_notes=number in (8, 9)) for number in range(12)]
    history = []
    for number, rows in enumerate(editions):
        new = PolarsRows(rows).numbered()
        table = fold_into(contract, [*map(PolarsRows, history)], new).frame
        whole = fold_editions(contract, [*map(PolarsRows, editions[:number])], new).frame
        assert table.select(whole.columns).equals(whole), number
        assert set(table.columns) == set(whole.columns)
        history = [extend(contract, history, [rows])]
