import polars as pl
import pytest

from pfetl_assets.errors import PfetlError
from pfetl_assets_tests.conformance.gating import written

FIELDS = {"k": "int", "v": "string"}
LAST_WINS = [{"deduplicate": {"on": "k"}}]


def test_csv_is_text_with_rfc_quoting_and_ragged_rows_are_rejected(gate):
    lines = [
        "\ufeffk; v ",
        '1;"a;""b""\nc"',
        "",
        "2",
        "3;x;y",
        "4;",
        "5; 007 ",
        "#6;x",
        '7;5" \\',
        "8;x;",
        "9;NULL",
    ]
    result = gate(FIELDS, gate.file("in [1].csv", "\r\n".join(lines)))
    assert result.good == {"k": [1, 4, 5, 7, 9], "v": ['a;"b"\nc', None, " 007 ", '5" \\', "NULL"]}
    assert result.bad["k"] == ["2", "3", "#6", "8"]
    assert result.bad["_errors"][:2] == [["The row has more or fewer cells than the header."]] * 2


def test_a_quotation_that_is_never_closed_is_refused(gate):
    with pytest.raises(PfetlError, match="stray quotation mark"):
        gate(FIELDS, gate.file("in.csv", 'k,v\n1,"a\n2,b\n'))


def test_files_arrive_in_the_order_of_their_names_whatever_their_size(gate):
    gate.file("text/a.csv", "k,v\n1,early\n")
    gate.file("text/b.csv", "v,k\n" + "middle,1\n" * 50 + "late,1\n")
    gate.file("text/c.json", '[\n{"k": 2, "v": 1.10}\n]')
    assert gate(FIELDS, gate.folder / "text", steps=LAST_WINS).good == {"k": [1, 2], "v": ["late", "1.10"]}
    for name, values in {"a": ["early"], "b": [*map(str, range(500)), "late"]}.items():
        pl.DataFrame({"k": 1, "v": values}).write_parquet(gate.folder / f"{name}.parquet")
    assert gate(FIELDS, gate.folder / "*.parquet", steps=LAST_WINS).good == {"k": [1], "v": ["late"]}


def test_an_empty_input_gives_an_empty_table_with_every_field(gate):
    result = gate(
        FIELDS | {"twice": "long"},
        gate.file("in.csv", "k\n"),
        steps=[*LAST_WINS, {"derive": {"field": "twice", "sql": "k * 2"}}],
        whole=[{"null_ratio": {"field": "k", "max": 0}}, {"row_count": {"min": 1}, "severity": "warn"}],
        good=gate.folder / "good.parquet",
    )
    assert (result.counts, result.good) == ((0, 0, 0, 0, 0), {"k": [], "v": [], "twice": []})
    assert (result.warned, written(gate.folder / "good.parquet")) == (["row_count fails"], [])


def test_a_folder_of_other_files_is_never_replaced(gate):
    kept = gate.file("out.parquet/notes.txt", "mine")
    with pytest.raises(PfetlError, match=r"out\.parquet"):
        gate(FIELDS, {"k": [1]}, good=kept.parent)
    assert kept.read_text() == "mine"


def test_rows_are_not_written_where_the_next_run_would_read_them(gate):
    folder = gate.file("in/a.csv", "k\n1\n").parent
    with pytest.raises(PfetlError, match="The next run would read"):
        gate(FIELDS, folder, good=folder / "good.csv")
