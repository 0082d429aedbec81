import polars as pl

from pfetl_assets.gate.frames import gate
from pfetl_assets.gate.rejects import rejects
from pfetl_assets.gate.verdict import Place
from pfetl_assets.privacy import masked
from pfetl_assets_tests.gate.tables import contract_of

FIELDS = {"price": "money", "note": "string", "_artifact_id": "string", "_source_row": "long"}


def rejected(*prices, file="f", dataset="orders"):
    contract = contract_of(FIELDS, dataset=dataset)
    rows = pl.DataFrame({"price": prices, "_artifact_id": file, "_source_row": range(2, len(prices) + 2)})
    return rejects(contract, gate(contract, rows, {}.__getitem__).bad)


def test_a_reject_has_its_place_values_and_reasons():
    (reject,) = rejected("1", "ten")
    assert (reject.place, reject.values) == (Place("f", 3), {"price": "ten"})
    assert reject.errors == ['price "ten" is not a number, or is too large.']


def test_an_id_survives_edits_to_the_rest_of_the_file():
    assert rejected("ten")[0].id == rejected("1", "2", "ten", file="edited")[0].id


def test_identical_rows_other_values_and_other_tables_get_their_own_ids():
    found = [*rejected("ten", "ten", "six"), *rejected("ten", dataset="prices")]
    assert len({reject.id for reject in found}) == 4


def test_an_id_is_never_masked_as_a_phone_number_or_a_pan():
    ids = [reject.id for reject in rejected(*(f"x{n}" for n in range(3000)))]
    assert [id_ for id_ in ids if masked(id_) != id_] == []
